// From a sample to the ground that it sees, the air before that, and the light that falls on it.

#if defined(TERRELLA_VIEW_HITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_VIEW_HITS_INL_H
#undef TERRELLA_VIEW_HITS_INL_H
#else
#define TERRELLA_VIEW_HITS_INL_H
#endif

#include "view/materials-inl.h"
#include "view/scene.h"
#include "view/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

HWY_INLINE Triples choose(Mask mask, Triples yes, Triples no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

struct Rays {
    Triples way;
    /// Distance over depth.
    Floats reach;
};

/// Through the samples from `x` on.
HWY_INLINE Rays rays_at(const Camera& camera, Film film, std::size_t row, std::size_t x) {
    const Floats column = counting_from(to_float(x));
    const Floats offset = select(column > 2 * floor(0.5F * column), Film::row_offset(1), Film::row_offset(0));
    const Floats across = (column + (0.5F - to_float(film.width) / 2)) * (1 / film.focal_length());
    const Floats above = (to_float(film.height) / 2 - to_float(row) - offset) * (1 / film.focal_length());
    const Floats reach = sqrt(1 + across * across + above * above);
    return {
        (spread(camera.forward) + spread(camera.right) * across + spread(camera.up) * above) * (1 / reach),
        reach};
}

HWY_INLINE Veil veil_before(const ViewScene& scene, Triples ray, Mask is_ground, Floats distance_m) {
    const Camera& camera = scene.camera;
    // True haze would bury the land in a wide view, and photographers cut it too. Near the horizon it is
    // whole, to meet the sky.
    const Floats thickness =
        select(is_ground,
               mix(0.33F + 2000 / (distance_m + 5000), 1,
                   smoothstep(-0.07F, 0.005F, ray.z + scene.horizon_dip) * smoothstep(0, 9e4F, distance_m)),
               1);
    return veil_along<6>(scene.sky, {camera.eye.z, select(is_ground, distance_m, endless_m), ray.z,
                                     camera.sun.z, dot(ray, spread(camera.sun)), thickness});
}

struct Reached {
    Triples point_m, up;
    Floats height_m;
};

HWY_INLINE Reached reached_by(const ViewScene& scene, Triples ray, Floats distance_m) {
    const float radius_m = scene.sky.radius_m;
    const Triples point = spread(scene.camera.eye) + ray * distance_m;
    const Floats excess = dot(point, point) + 2 * radius_m * point.z;
    const Floats out_m = sqrt(excess + radius_m * radius_m);
    return {point, Triples{point.x, point.y, point.z + radius_m} * (1 / out_m), excess / (out_m + radius_m)};
}

struct Hit {
    Spot spot;
    /// 1 on a tree.
    Floats leaves;
};

HWY_INLINE Hit hit_at(const ViewScene& scene, const Sight& sight, std::size_t first, std::size_t count,
                      Triples ray, Floats distance_m) {
    const float radius_m = scene.sky.radius_m;
    Hit hit{};
    Spot& spot = hit.spot;
    const Reached place = reached_by(scene, ray, distance_m);
    spot.point_m = place.point_m;
    spot.height_m = place.height_m;
    const Triples up = spot.up = place.up;
    const Floats stretch = 1 / (1 + up.z);

    std::array<float, lanes> u_m{};
    std::array<float, lanes> v_m{};
    std::array<float, lanes> leaves{};
    std::array<std::array<float, lanes>, NodeChannel::count> channels{};
    store(2 * radius_m * up.x * stretch, u_m, 0);
    store(2 * radius_m * up.y * stretch, v_m, 0);
    for (std::size_t lane = 0; lane < count; ++lane) {
        if (sight.nearness[first + lane] == 0) continue;
        const std::uint32_t owner = sight.owner[first + lane];
        Readings readings{};
        if ((owner & Sight::leaves) != 0) {
            const auto share = [](std::uint32_t bits) {
                return to_float(to_int(bits & 0xFF)) * (1 / 255.0F);
            };
            const Pixel color = sight.leaf_color[first + lane];
            readings = {0,
                        0,
                        share(color),
                        share(color >> 8),
                        share(color >> 16),
                        share(owner),
                        share(owner >> 8),
                        -1,
                        -1,
                        -1,
                        -1,
                        0};
            leaves[lane] = 1;
        } else {
            const Plot& plot = *scene.shown[owner].plot;
            const float per_m = 1 / plot.key.spacing_m();
            readings = plot.read((u_m[lane] - plot.key.u_m()) * per_m, (v_m[lane] - plot.key.v_m()) * per_m);
        }
        for (std::size_t channel = 0; channel < NodeChannel::count; ++channel)
            channels[channel][lane] = readings[channel];
    }
    for (std::size_t channel = 0; channel < NodeChannel::count; ++channel)
        spot.channels[channel] = load(channels[channel], 0);
    hit.leaves = load(leaves, 0);

    const Triples along_u{1 - up.x * up.x * stretch, -up.x * up.y * stretch, -up.x};
    const Triples along_v{along_u.y, 1 - up.y * up.y * stretch, -up.y};
    spot.normal = normalized(
        up - (along_u * spot.channels[NodeChannel::slope_u] + along_v * spot.channels[NodeChannel::slope_v]) *
                 NodeChannel::steepest_slope);
    // Ground seen aslant is squeezed one way only. This lies between its two footprints.
    const Floats afloat =
        one_where(both(spot.channels[NodeChannel::water] > 0, spot.channels[NodeChannel::snow] < 0));
    const Floats slant = max(abs(dot(spot.normal, ray)), mix(0.12F, 0.008F, afloat));
    // Water has no ripples as fine as the grain of soil.
    spot.footprint_m = max(distance_m * (1 / sight.film.focal_length()) / sqrt(slant), 0.05F * afloat);
    return hit;
}

struct Lighting {
    /// On a surface that faces the sun, but for shadows; and from the sky on level ground.
    Triples sun, sky;
    Floats sun_rise;
};

HWY_INLINE Lighting lighting_at(const ViewScene& scene, Triples up, Floats height_m) {
    // Starlight and moonlight, so that night is not a blank.
    constexpr Color night_light{0.00012F, 0.00016F, 0.00026F};
    const Sky& sky = scene.sky;
    const Floats sun_rise = dot(up, spread(scene.camera.sun));
    return {sunlight_at(sky, height_m, Density(sky, height_m), sun_rise),
            look_up(sky.daylight, sun_rise) + colors(night_light), sun_rise};
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
