#include "view/shading.h"

#include "view/skin.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/shading.cpp"
#include <hwy/foreach_target.h>

#include "view/hits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Mirrored {
    Triples light;
    Floats share;
};

/// Follows a ray across the preview until it passes behind the land there.
HWY_INLINE Mirrored mirrored_land(const ViewScene& scene, Triples from_m, Triples way, Floats distance_m) {
    const Preview& preview = scene.preview;
    if (preview.nearness.empty()) return {};
    const Camera& camera = scene.camera;
    const auto seen = [&](Triples offset) TERRELLA_INLINE_LAMBDA {
        return Triples{dot(offset, spread(camera.right)), dot(offset, spread(camera.up)),
                       dot(offset, spread(camera.forward))};
    };
    const Triples start = seen(from_m - spread(camera.eye));
    const Triples step = seen(way);
    const float width = to_float(preview.film.width);
    const float height = to_float(preview.film.height);
    Ints index = ints(0);
    // The ray's depth over the land's.
    const auto behind = [&](Floats along_m) TERRELLA_INLINE_LAMBDA {
        const Triples point = start + step * along_m;
        const Floats scale = preview.film.focal_length() / max(point.z, 0.01F);
        // Only even columns are read, since the odd ones are staggered.
        const Floats column = 2 * floor(0.5F * clamp(width / 2 + point.x * scale, 0, width - 1));
        const Floats row = clamp(height / 2 - point.y * scale, 0, height - 1);
        index = nearest(floor(row) * width + column);
        return point.z * gather(preview.nearness.data(), index);
    };
    Floats before_m = 0;
    Floats after_m = 0;
    Floats along_m = 0.02F * distance_m;
    for (int stride = 0; stride < 20; ++stride) {
        const Floats depth = behind(along_m);
        after_m = select(after_m > 0, after_m, select(both(depth > 1.012F, depth < 1.8F), along_m, 0));
        before_m = select(after_m > 0, before_m, along_m);
        along_m *= 1.6F;
    }
    if (!any(after_m > 0)) return {};
    const Floats share = one_where(after_m > 0);
    for (int halving = 0; halving < 4; ++halving) {
        const Floats middle_m = 0.5F * (before_m + after_m);
        const Mask is_behind = behind(middle_m) > 1.012F;
        after_m = select(is_behind, middle_m, after_m);
        before_m = select(is_behind, before_m, middle_m);
    }
    behind(after_m);
    return {{gather(preview.light.x.data(), index), gather(preview.light.y.data(), index),
             gather(preview.light.z.data(), index)},
            share};
}

HWY_INLINE Triples land_light(const ViewScene& scene, const Hit& hit, const Material& material,
                              const Lighting& lighting, Triples ray) {
    const Spot& spot = hit.spot;
    const Triples sun = spread(scene.camera.sun);
    Floats facing = max(dot(material.normal, sun), 0) * smoothstep(-0.05F, 0.05F, dot(spot.normal, sun));
    // Dust throws light back where it came from (the Lommel-Seeliger law).
    if (scene.sky.gas.is_vacuum()) facing *= 0.6F + 0.4F / (facing + max(-dot(spot.normal, ray), 0) + 0.25F);
    facing = mix(facing, 1.3F, hit.leaves) * spot.channels[NodeChannel::sun];
    const Floats open = spot.channels[NodeChannel::sky] * (0.5F + 0.5F * dot(material.normal, spot.up));
    const Floats sunward = 1 + 0.45F * dot(material.normal, sun - spot.up * lighting.sun_rise);
    // The ground that hides the sky is itself lit.
    const Triples bounce = (lighting.sun * (0.6F * max(lighting.sun_rise, 0)) + lighting.sky) *
                           mix(material.albedo, Triples{0.1F, 0.1F, 0.1F}, 0.3F);
    return material.albedo *
           (lighting.sun * facing + lighting.sky * (mix(1.3F, 1.9F, hit.leaves) * open * sunward) +
            bounce * (0.7F * max(1 - open, 0) + 0.05F));
}

/// `veil` is the air between it and the eye.
HWY_INLINE Triples water_light(const ViewScene& scene, const Spot& spot, const Grain& grain, Triples bed,
                               const Lighting& lighting, Triples ray, Floats distance_m, const Veil& veil) {
    const Sky& sky = scene.sky;
    const Triples sun = spread(scene.camera.sun);
    const Floats gusts = simplex(spot.point_m * (1 / 900.0F), 7) * smoothstep(400, 100, spot.footprint_m) +
                         0.3F * grain.broad * smoothstep(0.5F, 6, spot.footprint_m);
    // Lakes and shallows are sheltered.
    const Floats wind =
        (0.3F + 0.7F * one_where(spot.is_at_sea_level()) * smoothstep(0, 25, spot.depth_m())) *
        exp(0.4F * gusts);
    // From low down, waves hide their own steep backs.
    const Floats steep = smoothstep(-0.08F, 0.22F, -dot(ray, spot.up));
    const Triples tilt = (grain.waves - spot.up * dot(grain.waves, spot.up)) * (0.024F * wind * steep);
    // Waves too small to see still spread the glint, and turn their near faces to a low eye.
    const Floats unseen = wind * (0.003F + 0.016F * spot.footprint_m / (spot.footprint_m + 1.5F));
    const Triples normal = normalized(spot.up - tilt - ray * (3 * wind * unseen));
    const auto fresnel = [](Floats cosine) TERRELLA_INLINE_LAMBDA {
        const Floats miss = 1 - saturate(cosine);
        return 0.02F + 0.98F * miss * miss * miss * miss * miss;
    };
    const Floats facing = max(-dot(ray, normal), 0);
    Triples way = ray + normal * (2 * facing);
    way = normalized(way + spot.up * max(0.01F - dot(way, spot.up), 0));
    const Floats rise = dot(way, spot.up);
    const Veil above =
        veil_along<4>(sky, {spot.height_m, endless_m, rise, lighting.sun_rise, min(dot(way, sun), 0.97F)});
    const Triples from_sky = above.glow + above.clarity * cloud_light(sky, rise, lighting.sun_rise);

    // Slopes are normally distributed (Cox and Munk 1954).
    const Triples half = normalized(sun - ray);
    const Floats aligned = max(dot(half, normalized(spot.up - tilt)), 0.1F);
    const Floats glint = exp((1 - 1 / (aligned * aligned)) / unseen) * fresnel(dot(half, sun)) /
                         (4 * unseen * aligned * aligned * aligned * aligned * (facing + 0.1F));
    const Triples sunlight = lighting.sun * spot.channels[NodeChannel::sun];
    const Triples from_below =
        water_albedo(scene.palette, spot, grain, bed) * (sunlight * max(lighting.sun_rise, 0) + lighting.sky);
    const Floats shine = 0.85F * fresnel(facing);
    const Mirrored land = mirrored_land(scene, spot.point_m, way, distance_m);
    const Triples mirrored = mix(veil.glow + veil.clarity * from_sky, land.light, 0.9F * land.share);
    return mix(veil.glow + veil.clarity * from_below, mirrored, shine) + veil.clarity * sunlight * glint;
}

HWY_INLINE Triples ground_light(const ViewScene& scene, const Hit& hit, Triples ray, Floats distance_m,
                                const Veil& veil) {
    const Spot& spot = hit.spot;
    const Sky& sky = scene.sky;
    const Lighting lighting = lighting_at(scene, spot.up, spot.height_m);
    const Grain grain = grain_at(spot.point_m, spot.footprint_m);
    const Material material = material_at(scene.palette, spot, grain);
    Triples light = land_light(scene, hit, material, lighting, ray);
    if (scene.palette.glows()) {
        const Floats heat = spot.channels[NodeChannel::heat] * (1 + 0.014F * grain.broad);
        Triples glow = linear_of(colors(gather(scene.palette.paints->glow.data(), palette_step(heat))));
        // The hottest burns out towards white.
        glow = glow + Triples{4, 2.5F, 0.6F} * (glow.y * glow.y);
        light = light + glow * Triples{0.3F / sky.balance.r, 0.3F / sky.balance.g, 0.3F / sky.balance.b};
    }
    light = veil.glow + veil.clarity * light;
    if (!any(material.water > 0)) return light;
    const Triples water = water_light(scene, spot, grain, material.albedo, lighting, ray, distance_m, veil);
    return choose(material.water > 0, mix(light, water, material.water), light);
}

/// Wisps too thin to cast shadows, in front of the light from `beyond`.
HWY_INLINE Triples with_cirrus(const ViewScene& scene, Triples ray, Triples beyond) {
    const Sky& sky = scene.sky;
    const Camera& camera = scene.camera;
    const float gap_m =
        0.8F * sky.gas_height_m + std::max(scene.camera.place_height_m, 0.0F) - 0.5F * camera.eye.z;
    if (!sky.has_cirrus || gap_m < 0.3F * sky.gas_height_m || !any(ray.z > 0)) return beyond;
    const Floats lift_m = sky.radius_m * ray.z;
    const Floats distance_m = sqrt(lift_m * lift_m + 2 * sky.radius_m * gap_m) - lift_m;
    // Measured from the camera's own axes, so that the wisps cross the picture aslant and ignore the sun.
    const Triples offset = ray * (distance_m * (1 / gap_m));
    const Floats across = dot(offset, spread(camera.right));
    const Floats ahead = dot(offset, spread(cross(Vec3f{0, 0, 1}, camera.right)));
    Triples place{0.55F * across - 0.3F * ahead, 0.1F * across + 0.2F * ahead,
                  to_float(90 * camera.stage.z.x)};
    const Floats banks = simplex({0.16F * across, 0.16F * ahead, place.z}, 1);
    place.x += 0.6F * simplex(place * 0.8F, 2);
    const Floats wisps = Octaves(1, 8, 0.66F, 0).sum(place, 3) + 1.1F * banks;
    const Floats opacity = 0.32F * smoothstep(-0.1F, 1.9F, wisps) * smoothstep(0.005F, 0.14F, ray.z) *
                           smoothstep(0.3F, 0.5F, gap_m / sky.gas_height_m);
    const Floats towards_sun = dot(ray, spread(camera.sun));
    const Floats sun_rise = camera.sun.z + distance_m * towards_sun * (1 / sky.radius_m);
    const Floats height_m = camera.eye.z + gap_m;
    const Triples light = sunlight_at(sky, height_m, Density(sky, height_m), sun_rise) *
                          (0.42F + 0.12F * forward_phase(towards_sun, 0.6F));
    return mix(beyond, light + beyond * 0.4F, opacity);
}

HWY_INLINE Triples sky_light(const ViewScene& scene, Triples ray, const Veil& veil) {
    const Sky& sky = scene.sky;
    const Triples off = ray - spread(scene.camera.sun);
    const Floats radii_squared = dot(off, off) * (1 / square(sky.sun_radius_rad));
    // The disc is far dimmer than the truth, which would be white through any sunset.
    const Floats disc = 60 * smoothstep(1.15F, 0.85F, radii_squared) +
                        (sky.gas.is_vacuum() ? 0 : 2.5F) / (1 + radii_squared * (1 + 0.002F * radii_squared));
    return veil.glow + veil.clarity * (cloud_light(sky, ray.z, scene.camera.sun.z) +
                                       Triples{disc, disc, disc} * (1 - sky.overcast));
}

}  // namespace

void shade_kernel(const ViewScene& scene, const Sight& sight, std::size_t row, ShadedRow& shaded) {
    const Camera& camera = scene.camera;
    const Film film = sight.film;
    const std::span nearness = std::span(sight.nearness).subspan(row * film.width, film.width);
    for (std::size_t x = 0; x < film.width; x += lanes) {
        const auto [ray, reach] = rays_at(camera, film, sight.top + row, x);
        const Floats near = load(nearness, x);
        const Mask is_ground = near > 0;
        const Floats distance_m = select(is_ground, reach / near, 1);
        const Veil veil = veil_before(scene, ray, is_ground, distance_m);
        Triples seen{};
        if (any(hn::Not(is_ground))) seen = with_cirrus(scene, ray, sky_light(scene, ray, veil));
        // What a scenery covers is lit later.
        if (any(scene.scenery ? both(is_ground, load(shaded.skin.share, x) < 1) : is_ground)) {
            const Hit hit =
                hit_at(scene, sight, row * film.width + x, std::min(lanes, film.width - x), ray, distance_m);
            seen = choose(is_ground, ground_light(scene, hit, ray, distance_m, veil), seen);
            store(one_where(hit.spot.channels[NodeChannel::water] > 0), shaded.water, x);
        }
        store_triples(seen, shaded.light, x);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(shade_kernel);

void shade_row(const ViewScene& scene, const Sight& sight, std::size_t row, ShadedRow& shaded) {
    shaded.light.resize(sight.film.width);
    shaded.water.assign(sight.film.width, 0);
    if (scene.scenery) dress_row(scene, sight, row, shaded.skin);
    HWY_DYNAMIC_DISPATCH(shade_kernel)(scene, sight, row, shaded);
    if (scene.scenery) light_row(scene, shaded.skin, shaded.light);
}

}  // namespace terrella
#endif
