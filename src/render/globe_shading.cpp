#include "render/globe_shading.h"

#include "climate/veil.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/globe_shading.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"
#include "render/air-inl.h"
#include "render/ground_color-inl.h"
#include "render/rings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Starlight and moonlight, so that the night side is not a hole in the picture.
constexpr Color night_light{0.0065F, 0.0085F, 0.014F};

struct Rays {
    /// How near each comes to the planet's centre, in radii.
    Floats miss;
    Triples normal;
    Floats x, y;
};

HWY_INLINE Rays rays_from(const GlobeScene& scene, Floats x, std::ptrdiff_t y) {
    const Floats across = (x + (0.5F - scene.centre_px)) * (1 / scene.radius_px);
    const Floats above = (scene.centre_px - 0.5F - to_float(y)) / (scene.radius_px * scene.squash);
    const Floats miss_squared = across * across + above * above;
    const Floats miss = sqrt(miss_squared);
    const Floats inward = 1 / max(miss, 1);
    return {miss, {across * inward, above * inward, sqrt(max(1 - miss_squared, 0))}, across, above};
}

/// The slope along the sphere, from its change across the picture. It fades at the limb, where a
/// pixel spans too much ground to show it.
HWY_INLINE Triples gradient_of(const Sloped& field, Triples normal, float scale) {
    const Triples in_picture{field.right, field.up, 0};
    return (in_picture - normal * dot(in_picture, normal)) * (scale * smoothstep(0.02F, 0.3F, normal.z));
}

/// Sunlight off the waves. Where the wind is `calm`, the glint is smaller and brighter.
HWY_INLINE Floats glint(const GlobeScene& scene, Triples normal, Floats calm) {
    const Vec3f half = normalized(scene.sun + Vec3f{0, 0, 1});
    const float fresnel = 0.021F + 0.979F * square(square(1 - half.z)) * (1 - half.z);
    const Floats facing = max(dot(normal, spread(half)), 0.05F);
    const Floats tilt = 1 / (facing * facing) - 1;
    const Floats sharpness = 52 * exp(calm);
    const Floats lobe = 1 / (1 + sharpness * tilt);
    return sharpness * lobe * sqrt(lobe) * (0.17F * fresnel) / max(normal.z, 0.15F);
}

HWY_INLINE float phase_of(const GlobeScene& scene) {
    return 0.135F * (1 + square(scene.sun.z)) +
           (0.5F + 1.5F * scene.air.haze_share) * square(square(std::min(scene.sun.z, 0.0F)));
}

/// How bright ground is that meets the light at `tilted`, where the planet's own face meets it at
/// `sun_cosine`.
HWY_INLINE Floats reflectance(const GlobeScene& scene, Floats tilted, Floats sun_cosine, Floats view_cosine) {
    const Floats lit = max(tilted, 0);
    // A deep atmosphere darkens towards its limb.
    if (scene.is_giant)
        return 1.3F *
               (0.5F * (sun_cosine + 0.02F + sqrt((sun_cosine + 0.02F) * (sun_cosine + 0.02F) + 0.0006F))) *
               sqrt(sqrt(view_cosine + 0.04F)) / (1 + 0.3F * lit);
    // Dust scatters once, and is as bright at the limb as in the middle (the Lommel-Seeliger law).
    if (scene.air.is_vacuum())
        return smoothstep(-0.03F, -0.005F, sun_cosine) * lit * (0.55F + 0.85F / (lit + view_cosine + 0.08F));
    // Rough ground throws light back where it came from, so a planet dims less at its edge than a ball.
    return lit * smoothstep(-0.035F, 0.07F, sun_cosine) * 1.45F / (1 + 0.45F * max(sun_cosine, 0));
}

HWY_INLINE Triples planet_light(const GlobeScene& scene, const GlobeSamples& samples, const Octaves& gusts,
                                std::size_t at, std::size_t row_length, Triples normal) {
    const Triples sun = spread(scene.sun);
    const Floats sun_cosine = dot(normal, sun);
    const Floats sun_mass = air_mass(scene.air, sun_cosine);
    const Floats view_mass = air_mass(scene.air, normal.z);
    const Triples depth = colors(scene.air.scattering);
    // Much of the light that is scattered goes on forwards, so only part of that depth dims it.
    const Triples dimming = colors(scene.air.scattering * -0.42F + scene.air.absorption * -1);
    // The rings' own light reaches into their shadow.
    const Floats past_rings = scene.rings
                                  ? 0.04F + 0.96F * ring_transmission(*scene.rings, normal, scene.pole,
                                                                      scene.sun, 0.5F / scene.radius_px)
                                  : 1;
    // Where methane takes the red and scattering the blue, a long path would leave only green.
    const Triples sunlight =
        exp(dimming * (scene.is_giant ? min(sun_mass, 4) : sun_mass) + depth * 0.42F) * past_rings;
    const Floats twilight = smoothstep(-0.16F, 0.3F, sun_cosine);
    const Triples skylight = depth * (0.3F * twilight * twilight * past_rings) +
                             colors(night_light) * (scene.palette.paints ? 0.35F : 1);

    const Sloped height(samples.surface.height_m, at, row_length);
    const Triples slope = gradient_of(height, normal, scene.slope_scale);
    const Floats steepness = sqrt(dot(slope, slope));
    const Ground ground = ground_at(scene.palette, samples.surface, at, row_length, height, 1.4F * steepness);
    // Floating ice keeps a trace of the floor it drags over.
    const Floats solid = ground.land + (1 - ground.land) * 0.14F * ground.ice;
    const Floats tilted =
        (sun_cosine - dot(slope, sun) * solid) / sqrt(1 + steepness * steepness * solid * solid);
    const Floats direct = reflectance(scene, tilted, sun_cosine, normal.z);
    const Floats unshaded =
        samples.shadows.empty()
            ? 1
            : 1 - (0.85F - 0.55F * ground.ice) * smoothstep(0.05F, 0.75F, load(samples.shadows, at));
    Triples light = linear_of(ground.color) * (sunlight * (direct * unshaded) + skylight);
    if (any(ground.water > 0)) {
        const Triples along_wind{normal.x * 9, normal.y * 17, normal.z * 9};
        const Floats shine = glint(scene, normal, 0.6F * gusts.sum(along_wind, 0));
        light = light + sunlight * Triples{0.96F, 1, 0.88F} *
                            (shine * ground.water * unshaded * smoothstep(0, 0.12F, sun_cosine));
    }

    Floats air_above = 1;
    if (scene.is_veiled && !samples.clouds.empty()) {
        const Floats thick = (load(samples.clouds, at) - thinnest_veil) * (1 / (1 - thinnest_veil));
        const Floats lit = smoothstep(-0.12F, 0.25F, sun_cosine) * (0.2F + 0.75F * max(sun_cosine, 0));
        light = colors(scene.cloud_color) * mix(Triples{0.66F, 0.56F, 0.42F}, Triples{1, 1, 1}, thick) *
                (Triples{1, 1, 1} * (lit * past_rings) + colors(night_light));
        air_above = 0.3F;
    } else if (!samples.clouds.empty()) {
        const Sloped cloud(samples.clouds, at, row_length);
        // Cloud tops see the sun a little longer, and their sunward sides are brighter.
        const Floats heap = dot(gradient_of(cloud, normal, scene.radius_px * 0.0016F), sun);
        const Floats lit = max(sun_cosine + 0.03F - heap * smoothstep(-0.06F, 0.1F, sun_cosine), 0);
        const Floats overshadowed = max(load(samples.shadows, at) - cloud.value, 0) * (1 - 0.6F * sun_cosine);
        const Floats brightness = (0.62F + 0.4F * cloud.value * cloud.value) * (1 - 0.6F * overshadowed) *
                                  lit * 1.5F / (1 + 0.5F * lit);
        // Snow lights a cloud from below.
        const Floats over_snow = mix(brightness, max(brightness, 0.9F * direct), ground.ice);
        light = mix(light, colors(scene.cloud_color) * (sunlight * over_snow + skylight * 0.8F),
                    cloud.value * (0.3F + 0.7F * cloud.value));
        air_above = 1 - 0.4F * cloud.value;
    }
    if (scene.palette.glows()) {
        // Daylight drowns all but the hottest glow, which does not take the star's colour.
        const Color unlit{1 / scene.starlight.r, 1 / scene.starlight.g, 1 / scene.starlight.b};
        const Triples glow = linear_of(glow_at(scene.palette, samples.surface, at));
        light = light + glow * colors(unlit) *
                            mix(1, 0.07F + 0.15F * glow.x * glow.x, smoothstep(-0.1F, 0.45F, sun_cosine));
    }
    return colors(night_light) * 0.11F + light * exp((dimming * view_mass + depth * 0.42F) * air_above) +
           air_glow(scene.air, view_mass * air_above, sun_mass, sun_cosine, phase_of(scene)) * past_rings;
}

HWY_INLINE Triples halo_light(const GlobeScene& scene, const Rays& rays) {
    const Floats density = exp(min(1 - rays.miss, 0) * (1 / scene.air.scale_height));
    const Floats sun_cosine = dot(rays.normal, spread(scene.sun));
    return air_glow(scene.air, scene.air.horizon_mass * density, air_mass(scene.air, sun_cosine) * density,
                    sun_cosine, phase_of(scene));
}

/// Highlights roll off as on film. `dither` is in steps of the output, and hides bands in the dark sea.
HWY_INLINE Floats develop(Floats light, Floats dither) {
    const Floats exposed = 1.22F * light;
    const Floats squared = exposed * exposed;
    return srgb_of(exposed / sqrt(sqrt(1 + squared * squared))) + dither * (1 / 255.0F);
}

}  // namespace

float one_air_mass(const Air& air, float cosine) {
    return hn::GetLane(air_mass(air, Floats(cosine)).raw);
}

float one_ring_transmission(const Rings& rings, Vec3f point, Vec3f pole, Vec3f sun) {
    return hn::GetLane(ring_transmission(rings, spread(point), pole, sun, 0).raw);
}

void trace_tile(const GlobeScene& scene, Tile tile, std::size_t step, float cloud_height,
                Directions& directions) {
    const std::size_t columns = divide_up(tile.width, step);
    const std::size_t rows = divide_up(tile.height, step);
    Points points(columns * rows + lanes);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; column += lanes) {
            const Floats x = counting_from(to_float(column)) * to_float(step) + to_float(tile.left);
            Triples normal = rays_from(scene, x, tile.top + static_cast<std::ptrdiff_t>(row * step)).normal;
            if (cloud_height > 0) {
                const Triples sun = spread(scene.sun);
                normal = normalized(normal + sun * (cloud_height / max(dot(normal, sun) + 0.12F, 0.25F)));
            }
            store_triples(spread(scene.right) * normal.x + spread(scene.up) * normal.y +
                              spread(scene.towards) * normal.z,
                          points, row * columns + column);
        }
    }
    directions.assign(points, 0, columns * rows);
}

void light_tile(const GlobeScene& scene, Tile tile, const GlobeSamples* samples, Band& band) {
    const std::size_t row_length = tile.width + 2;
    const Octaves gusts(1, 3, 0.7F, 17 / scene.radius_px);
    for (std::size_t row = 0; row < tile.height; ++row) {
        const std::ptrdiff_t y = tile.top + static_cast<std::ptrdiff_t>(row);
        const std::span pixels = band.row(to_size(y)).subspan(to_size(tile.left), tile.width);
        for (std::size_t x = 0; x < tile.width; x += lanes) {
            const Floats column = counting_from(to_float(to_size(tile.left) + x));
            const Rays rays = rays_from(scene, column, y);
            const Floats disc = saturate((1 - rays.miss) * scene.radius_px + 0.5F);
            Triples light{};
            if (any(disc < 1)) light = halo_light(scene, rays) * (1 - disc);
            if (samples != nullptr && any(disc > 0)) {
                light = light + planet_light(scene, *samples, gusts, (row + 1) * row_length + x + 1,
                                             row_length, rays.normal) *
                                    disc;
            }
            Floats alpha = disc;
            if (scene.rings) {
                const RingLight ring =
                    ring_light(*scene.rings, rays.x, rays.y, scene.pole, scene.sun, 1 / scene.radius_px);
                light = light * select(ring.is_in_front, 1 - ring.opacity, 1) +
                        ring.light * select(ring.is_in_front, 1, 1 - disc);
                alpha = disc + (1 - disc) * ring.opacity;
            }
            light = light * colors(scene.starlight);

            const Bits place = as_bits(nearest(column) + ints(to_int(y) << 15));
            const Floats dither = to_floats(scrambled(place * bits(0x9e3779b1))) * 0x1p-32F * alpha;
            const Triples color{develop(light.x, dither), develop(light.y, dither), develop(light.z, dither)};
            store(pixels_of(color, scene.is_opaque ? 1 : alpha), pixels, x);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(trace_tile);
HWY_EXPORT(light_tile);
HWY_EXPORT(one_air_mass);
HWY_EXPORT(one_ring_transmission);

float air_mass(const Air& air, float cosine) {
    return HWY_DYNAMIC_DISPATCH(one_air_mass)(air, cosine);
}

float ring_transmission(const Rings& rings, Vec3f point, Vec3f pole, Vec3f sun) {
    return HWY_DYNAMIC_DISPATCH(one_ring_transmission)(rings, point, pole, sun);
}

void trace_ground(const GlobeScene& scene, Tile tile, Directions& directions) {
    HWY_DYNAMIC_DISPATCH(trace_tile)(scene, tile, 1, 0, directions);
}

void trace_shadows(const GlobeScene& scene, Tile tile, Directions& directions) {
    constexpr float cloud_height_radii = 0.0062F;
    HWY_DYNAMIC_DISPATCH(trace_tile)(scene, tile, 2, cloud_height_radii, directions);
}

void shade_globe_tile(const GlobeScene& scene, Tile tile, const GlobeSamples* samples, Band& band) {
    HWY_DYNAMIC_DISPATCH(light_tile)(scene, tile, samples, band);
}

}  // namespace terrella
#endif
