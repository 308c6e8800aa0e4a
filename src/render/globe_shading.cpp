#include "render/globe_shading.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/globe_shading.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"
#include "render/air-inl.h"
#include "render/ground_color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Starlight and moonlight, so that the night side is not a hole in the picture.
constexpr Color night_light{0.0065F, 0.0085F, 0.014F};

struct Rays {
    /// How near each comes to the planet's centre, in radii.
    Floats miss;
    Triples normal;
};

HWY_INLINE Rays rays_from(const GlobeScene& scene, Floats x, std::ptrdiff_t y) {
    const Floats across = (x + (0.5F - scene.centre_px)) * (1 / scene.radius_px);
    const Floats above = (scene.centre_px - 0.5F - to_float(y)) / scene.radius_px;
    const Floats miss_squared = across * across + above * above;
    const Floats miss = sqrt(miss_squared);
    const Floats inward = 1 / max(miss, 1);
    return {miss, {across * inward, above * inward, sqrt(max(1 - miss_squared, 0))}};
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
    const Floats sharpness = 95 * exp(calm);
    const Floats lobe = 1 / (1 + sharpness * tilt);
    return sharpness * lobe * sqrt(lobe) * (0.17F * fresnel) / max(normal.z, 0.15F);
}

HWY_INLINE float rayleigh_phase(const GlobeScene& scene) {
    return 0.135F * (1 + square(scene.sun.z)) + 0.5F * square(square(std::min(scene.sun.z, 0.0F)));
}

HWY_INLINE Triples planet_light(const GlobeScene& scene, const GlobeSamples& samples, const Octaves& gusts,
                                std::size_t at, std::size_t row_length, Triples normal) {
    const Triples sun = spread(scene.sun);
    const Floats sun_cosine = dot(normal, sun);
    const Floats sun_mass = air_mass(sun_cosine);
    const Floats view_mass = air_mass(normal.z);
    const Triples depth = colors(scene.optical_depth);
    // Much of the light that is scattered goes on forwards, so only part of the depth dims it.
    const Triples sunlight = exp(depth * (-0.42F * (sun_mass - 1)));
    const Floats twilight = smoothstep(-0.16F, 0.3F, sun_cosine);
    const Triples skylight = depth * (0.3F * twilight * twilight) + colors(night_light);

    const Sloped height(samples.surface.height_m, at, row_length);
    const Triples slope = gradient_of(height, normal, scene.slope_scale);
    const Floats steepness = sqrt(dot(slope, slope));
    const Ground ground = ground_at(scene.palette, samples.surface, at, row_length, height, 1.4F * steepness);
    // Floating ice keeps a trace of the floor it drags over.
    const Floats solid = ground.land + (1 - ground.land) * 0.14F * ground.ice;
    const Floats tilted =
        (sun_cosine - dot(slope, sun) * solid) / sqrt(1 + steepness * steepness * solid * solid);
    // Rough ground throws light back where it came from, so a planet dims less at its edge than a ball.
    const Floats direct =
        max(tilted, 0) * smoothstep(-0.035F, 0.07F, sun_cosine) * 1.45F / (1 + 0.45F * max(sun_cosine, 0));
    const Floats unshaded =
        samples.shadows.empty() ? 1 : 1 - 0.85F * smoothstep(0.05F, 0.75F, load(samples.shadows, at));
    Triples light = linear_of(ground.color) * (sunlight * (direct * unshaded) + skylight);
    if (any(ground.water > 0)) {
        const Triples along_wind{normal.x * 9, normal.y * 17, normal.z * 9};
        const Floats shine = glint(scene, normal, 0.33F * gusts.sum(along_wind, 0));
        light = light + sunlight * Triples{0.96F, 1, 0.88F} *
                            (shine * ground.water * unshaded * smoothstep(0, 0.12F, sun_cosine));
    }

    Floats air_above = 1;
    if (!samples.clouds.empty()) {
        const Sloped cloud(samples.clouds, at, row_length);
        // Cloud tops see the sun a little longer, and their sunward sides are brighter.
        const Floats heap = dot(gradient_of(cloud, normal, scene.radius_px * 0.0016F), sun);
        const Floats lit = max(sun_cosine + 0.03F - heap * smoothstep(-0.06F, 0.1F, sun_cosine), 0);
        const Floats overshadowed = max(load(samples.shadows, at) - cloud.value, 0) * (1 - 0.6F * sun_cosine);
        const Floats brightness = (0.62F + 0.4F * cloud.value * cloud.value) * (1 - 0.6F * overshadowed) *
                                  lit * 1.5F / (1 + 0.5F * lit);
        light =
            mix(light, sunlight * brightness + skylight * 0.8F, cloud.value * (0.3F + 0.7F * cloud.value));
        air_above = 1 - 0.4F * cloud.value;
    }
    return colors(night_light) * 0.11F + light * exp(depth * (-0.42F * (view_mass - 1) * air_above)) +
           air_glow(scene.optical_depth, view_mass * air_above, sun_mass, sun_cosine, rayleigh_phase(scene));
}

HWY_INLINE Triples halo_light(const GlobeScene& scene, const Rays& rays) {
    const Floats density = exp(min(1 - rays.miss, 0) * (1 / scene.scale_height));
    const Floats sun_cosine = dot(rays.normal, spread(scene.sun));
    return air_glow(scene.optical_depth, horizon_air_mass * density, air_mass(sun_cosine) * density,
                    sun_cosine, rayleigh_phase(scene));
}

/// Highlights roll off as on film. `dither` is in steps of the output, and hides bands in the dark sea.
HWY_INLINE Floats develop(Floats light, Floats dither) {
    const Floats exposed = 1.22F * light;
    const Floats squared = exposed * exposed;
    return srgb_of(exposed / sqrt(sqrt(1 + squared * squared))) + dither * (1 / 255.0F);
}

}  // namespace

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
            light = light * colors(scene.starlight);

            const Bits place = as_bits(nearest(column) + ints(to_int(y) << 15));
            const Floats dither = to_floats(scrambled(place * bits(0x9e3779b1))) * 0x1p-32F * disc;
            const Triples color{develop(light.x, dither), develop(light.y, dither), develop(light.z, dither)};
            store(pixels_of(color, scene.is_opaque ? 1 : disc), pixels, x);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(trace_tile);
HWY_EXPORT(light_tile);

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
