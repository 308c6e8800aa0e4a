#include "view/skin.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/skin.cpp"
#include <hwy/foreach_target.h>

#include "view/hits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The sun in a glassy surface: Trowbridge and Reitz's slopes, with Kelemen's masking.
HWY_INLINE Floats sheen_of(Triples normal, Floats roughness, Triples sun, Triples ray) {
    const Triples half = normalized(sun - ray);
    const Floats width = max(roughness * roughness, 0.04F);
    const Floats aligned = max(dot(normal, half), 0);
    const Floats peak = width / (aligned * aligned * (width * width - 1) + 1);
    const Floats square_on = max(dot(half, sun), 0.3F);
    const Floats miss = 1 - square_on;
    const Floats fresnel = 0.04F + 0.96F * miss * miss * miss * miss * miss;
    // It is nearly twice that of glass, so that it reads in a picture. Dust has none at all.
    const Floats sheen =
        0.45F * peak * peak * fresnel / (square_on * square_on) * smoothstep(1, 0.6F, roughness);
    // Unbounded, a glint would pass for frost.
    return sheen / (1 + 9 * sheen);
}

HWY_INLINE Triples skin_light(const ViewScene& scene, const Skin& skin, std::size_t x, Triples ray,
                              Floats distance_m) {
    const Reached place = reached_by(scene, ray, distance_m);
    const Lighting lighting = lighting_at(scene, place.up, place.height_m);
    const Triples sun = spread(scene.camera.sun);
    const Triples normal = load_triples(skin.normal, x);
    const Floats facing = max(dot(normal, sun), 0);
    const Floats sunlit = facing * load(skin.sun, x);
    // Dust throws light back where it came from (the Lommel-Seeliger law).
    const Floats dusty = 0.6F + 0.4F / (facing + max(-dot(normal, ray), 0) + 0.25F);
    const Floats open = load(skin.sky, x) * (0.5F + 0.5F * dot(normal, place.up));
    // The ground that hides the sky is itself lit, and most of all that which faces the sun.
    const Floats away = 1 - 0.5F * dot(normal, sun - place.up * lighting.sun_rise);
    const Triples bounce = (lighting.sun * (0.15F + 0.8F * max(lighting.sun_rise, 0)) + lighting.sky) *
                           colors(scene.scenery->lighting().surroundings) *
                           ((0.9F * max(1 - open, 0) + 0.1F) * away * load(skin.sky, x));
    return load_triples(skin.albedo, x) *
               (lighting.sun * (sunlit * dusty) + lighting.sky * (1.3F * open) + bounce) +
           lighting.sun * (sunlit * sheen_of(normal, load(skin.roughness, x), sun, ray));
}

}  // namespace

void find_kernel(const ViewScene& scene, const Sight& sight, std::size_t row, Skin& skin) {
    const std::size_t width = sight.film.width;
    const std::span nearness = std::span(sight.nearness).subspan(row * width, width);
    for (std::size_t x = 0; x < width; x += lanes) {
        const auto [ray, reach] = rays_at(scene.camera, sight.film, sight.top + row, x);
        const Floats near = load(nearness, x);
        const Mask is_ground = near > 0;
        const Floats distance_m = select(is_ground, reach / near, 1);
        store_triples(ray, skin.ray, x);
        store_triples({}, skin.glow, x);
        store(select(is_ground, distance_m, 0), skin.distance_m, x);
        store(Floats(), skin.share, x);
        if (!any(is_ground)) continue;
        const Spot spot =
            hit_at(scene, sight, row * width + x, std::min(lanes, width - x), ray, distance_m).spot;
        const Grain grain = grain_at(spot.point_m, spot.footprint_m);
        store(grain.broad, skin.grain, x);
        store_triples(grain.roughness, skin.bumps, x);
        store_triples(linear_of(spot.color()), skin.albedo, x);
        store_triples(spot.normal, skin.normal, x);
        store(spot.channels[NodeChannel::sun], skin.sun, x);
        store(spot.channels[NodeChannel::sky], skin.sky, x);
        store(one_where(both(is_ground, spot.channels[NodeChannel::water] < 0)), skin.share, x);
    }
}

void light_kernel(const ViewScene& scene, Skin& skin, Points& light) {
    for (std::size_t x = 0; x < skin.film.width; x += lanes) {
        const Floats share = load(skin.share, x);
        const Mask is_dressed = share > 0;
        if (!any(is_dressed)) continue;
        const Triples ray = load_triples(skin.ray, x);
        const Floats distance_m = select(is_dressed, load(skin.distance_m, x), 1);
        const Veil veil = veil_before(scene, ray, is_dressed, distance_m);
        const Triples dressed = veil.glow + veil.clarity * skin_light(scene, skin, x, ray, distance_m);
        const Triples own = load_triples(light, x);
        store_triples(choose(share < 1, choose(is_dressed, mix(own, dressed, share), own), dressed), light,
                      x);
        store_triples(load_triples(skin.glow, x) * choose(is_dressed, veil.clarity, {1, 1, 1}), skin.glow, x);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(find_kernel);
HWY_EXPORT(light_kernel);

void Skin::resize(std::size_t count) {
    for (Points* points : {&ray, &bumps, &normal, &albedo, &glow}) points->resize(count);
    for (std::vector<float>* values : {&grain, &distance_m, &sun, &sky, &share, &roughness})
        values->resize(count);
}

void dress_row(const ViewScene& scene, const Sight& sight, std::size_t row, Skin& skin) {
    skin.film = sight.film;
    skin.row = sight.top + row;
    skin.resize(sight.film.width);
    HWY_DYNAMIC_DISPATCH(find_kernel)(scene, sight, row, skin);
    scene.scenery->dress(skin);
}

void light_row(const ViewScene& scene, Skin& skin, Points& light) {
    if (scene.scenery->lighting().is_plain) {
        light = Points(light.size());
        return;
    }
    HWY_DYNAMIC_DISPATCH(light_kernel)(scene, skin, light);
    scene.scenery->veil(skin, light);
}

}  // namespace terrella
#endif
