// Light through the air, by summing single scattering along each ray. Light that was scattered before is
// taken to come equally from all sides (Hillaire 2020).

#if defined(TERRELLA_VIEW_SKY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_VIEW_SKY_INL_H
#undef TERRELLA_VIEW_SKY_INL_H
#else
#define TERRELLA_VIEW_SKY_INL_H
#endif

#include "render/air-inl.h"
#include "view/sky.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

HWY_INLINE Triples look_up(const Sky::Table& table, Floats sun_cosine) {
    const Floats at =
        saturate((sun_cosine - Sky::lowest_sun) * (1 / (1 - Sky::lowest_sun))) * (Sky::steps - 1);
    const Ints step = nearest(floor(at));
    const auto channel = [&](const float* values) TERRELLA_INLINE_LAMBDA {
        return mix(gather(values, step), gather(values + 1, step), at - floor(at));
    };
    return {channel(table[0].data()), channel(table[1].data()), channel(table[2].data())};
}

struct Density {
    HWY_INLINE Density(const Sky& sky, Floats height_m)
        : gas(exp(min(height_m * (-1 / sky.gas_height_m), 3))),
          mist(exp(min((sky.mist_base_m - height_m) * (1 / sky.mist_height_m), 1))) {}

    Floats gas, mist;
};

/// What is left of the sunlight at a height. A ray that dips crosses the air twice about its lowest point.
HWY_INLINE Triples sunlight_at(const Sky& sky, Floats height_m, const Density& density, Floats sun_cosine) {
    Floats gas = density.gas * air_mass(sky.gas, abs(sun_cosine));
    Floats mist = density.mist * air_mass(sky.mist, abs(sun_cosine));
    Floats clear = 1 - sky.overcast;
    if (const Mask dips = sun_cosine < 0; any(dips)) {
        const Floats lowest_m = height_m - (sky.radius_m + height_m) * (0.5F * sun_cosine * sun_cosine);
        const Density lowest(sky, lowest_m);
        gas = select(dips, 2 * sky.gas.horizon_mass * lowest.gas - gas, gas);
        mist = select(dips, 2 * sky.mist.horizon_mass * lowest.mist - mist, mist);
        clear = select(dips, clear * smoothstep(-2, -1, lowest_m * (1 / sky.gas_height_m)), clear);
    }
    // What absorbs lies mostly high up, and a low sun's path through it grows less than its path below.
    const Triples depth = colors(sky.gas.scattering) * gas +
                          colors(sky.gas.absorption) * (gas / (1 + 0.02F * gas)) +
                          colors(sky.mist.scattering) * mist;
    return exp(depth * -1) * clear;
}

/// The light that the air adds along a ray, and the share that it lets through.
struct Veil {
    Triples glow;
    Triples clarity{1, 1, 1};
};

/// A ray, by its start's height, its length, and the cosines between it, the vertical there and the sun.
struct SkyRay {
    Floats height_m, length_m;
    Floats rise, sun_rise, towards_sun;
    /// The share of the air that counts.
    Floats thickness = 1;
};

/// Henyey and Greenstein's, relative to scattering equally in all directions.
HWY_INLINE Floats forward_phase(Floats cosine, float bias) {
    const Floats spread = 1 / (1 + bias * bias - 2 * bias * cosine);
    return (1 - bias * bias) * spread * sqrt(spread);
}

template <int steps>
HWY_INLINE Veil veil_along(const Sky& sky, const SkyRay& ray) {
    Veil veil{};
    if (sky.gas.is_vacuum()) return veil;
    const float radius_m = sky.radius_m;
    const Floats out_m = radius_m + ray.height_m;
    const Floats to_lowest_m = -out_m * ray.rise;
    const float top_m = 11 * sky.gas_height_m;
    const Floats half_chord_m =
        sqrt(max(to_lowest_m * to_lowest_m + (top_m - ray.height_m) * (out_m + radius_m + top_m), 0));
    const Floats enter_m = clamp(to_lowest_m - half_chord_m, 0, ray.length_m);
    const Floats leave_m = clamp(to_lowest_m + half_chord_m, enter_m, ray.length_m);
    const Floats thickest_m = clamp(to_lowest_m, enter_m, leave_m);

    const Floats forwards =
        0.75F * forward_phase(ray.towards_sun, 0.55F) + 0.25F * forward_phase(ray.towards_sun, 0.86F);
    const Floats gas_phase =
        0.25F * mix(0.75F * (1 + ray.towards_sun * ray.towards_sun), forwards, 0.7F * sky.gas.haze_share);
    const Triples ambient =
        look_up(sky.ambient, (out_m * ray.sun_rise + thickest_m * ray.towards_sun) * (1 / radius_m));

    const auto add = [&](Floats along_m, Floats step_m) TERRELLA_INLINE_LAMBDA {
        step_m *= ray.thickness;
        const Floats excess = ray.height_m * (out_m + radius_m) + along_m * (along_m - 2 * to_lowest_m);
        const Floats here_m = sqrt(max(excess + radius_m * radius_m, 1));
        const Floats height_m = excess / (here_m + radius_m);
        const Density density(sky, height_m);
        const Triples sun =
            sunlight_at(sky, height_m, density, (out_m * ray.sun_rise + along_m * ray.towards_sun) / here_m);
        const Floats gas = density.gas * step_m * (1 / sky.gas_height_m);
        const Triples by_gas = colors(sky.gas.scattering) * gas;
        const Triples by_mist =
            colors(sky.mist.scattering) * (density.mist * step_m * (1 / sky.mist_height_m));
        const Triples depth = by_gas + by_mist + colors(sky.gas.absorption) * (0.5F * gas);
        const Triples source =
            sun * (by_gas * gas_phase + by_mist * (0.25F * forwards)) + ambient * (by_gas + by_mist);
        // A rational form of (1 - e^-x) / x, which needs no care near 0.
        const auto kept = [](Floats x) TERRELLA_INLINE_LAMBDA {
            const Floats series = 1 + x * (0.5F + x * (1 / 6.0F));
            return series / (1 + x * series);
        };
        const Triples share{kept(depth.x), kept(depth.y), kept(depth.z)};
        veil.glow = veil.glow + veil.clarity * source * share;
        veil.clarity = veil.clarity * (Triples{1, 1, 1} - depth * share);
    };
    // Steps are shortest where the air is thickest.
    constexpr float unit = 1.0F / (steps * steps);
    if (const Floats down_m = thickest_m - enter_m; any(down_m > 0)) {
        for (int step = steps - 1; step >= 0; --step) {
            add(thickest_m - down_m * (unit * (to_float(step * (step + 1)) + 0.45F)),
                down_m * (unit * to_float(2 * step + 1)));
        }
    }
    if (const Floats up_m = leave_m - thickest_m; any(up_m > 0)) {
        for (int step = 0; step < steps; ++step) {
            add(thickest_m + up_m * (unit * (to_float(step * (step + 1)) + 0.45F)),
                up_m * (unit * to_float(2 * step + 1)));
        }
    }
    return veil;
}

/// Longer than any ray that stays in the air.
inline constexpr float endless_m = 1e9F;

/// The light from beyond the air, but for the sun's own disc.
HWY_INLINE Triples cloud_light(const Sky& sky, Floats rise, Floats sun_rise) {
    return colors(sky.cloud_color) *
           (sky.overcast * (0.3F + 0.4F * saturate(rise)) * saturate(sun_rise + 0.15F));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
