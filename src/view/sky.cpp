#include "view/sky.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/sky.cpp"
#include <hwy/foreach_target.h>

#include "view/sky-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// One more order of scattering, seen from a height.
void scatter_again(Sky& sky, float height_m) {
    constexpr std::size_t rays = 48;
    constexpr float ground_albedo = 0.16F;
    Sky::Table ambient{};
    for (std::size_t step = 0; step <= Sky::steps; step += lanes) {
        const Floats sun_rise = min(
            Sky::lowest_sun + counting_from(to_float(step)) * ((1 - Sky::lowest_sun) / (Sky::steps - 1)), 1);
        const Floats sun_level = sqrt(1 - sun_rise * sun_rise);
        Triples on_ground{};
        Triples from_above{};
        for (std::size_t ray = 0; ray < rays; ++ray) {
            const Vec3f way = spiral_direction(ray, rays);
            const float rise = std::abs(way.z);
            const Veil veil = veil_along<8>(
                sky, {height_m, endless_m, rise, sun_rise, sun_rise * rise + sun_level * way.y});
            const Triples light = veil.glow + veil.clarity * cloud_light(sky, rise, sun_rise);
            on_ground = on_ground + light * (2 * rise / rays);
            from_above = from_above + light * (1.0F / rays);
        }
        const Triples direct =
            sunlight_at(sky, height_m, Density(sky, height_m), sun_rise) * max(sun_rise, 0);
        const Triples all_round = from_above * 0.5F + (direct + on_ground) * (0.5F * ground_albedo);
        const auto keep = [&](Triples light, Sky::Table& table) TERRELLA_INLINE_LAMBDA {
            store(light.x, table[0], step);
            store(light.y, table[1], step);
            store(light.z, table[2], step);
        };
        // At dusk most light has been scattered more often than this can follow, each time in the gas's
        // colour.
        const Triples dusk =
            mix(Triples{1, 1, 1}, colors(sky.gas.scattering * (1.5F / luma_of(sky.gas.scattering))),
                0.38F * smoothstep(0.14F, -0.04F, sun_rise));
        keep(on_ground * dusk, sky.daylight);
        keep(all_round * dusk, ambient);
    }
    sky.ambient = ambient;
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(scatter_again);

Sky::Sky(const Planet& planet, float ground_height_m)
    : gas(planet),
      mist(gas),
      mist_base_m(planet.has_sea ? 0.4F * ground_height_m : ground_height_m),
      radius_m(to_float(planet.radius_m)),
      balance(mix(starlight_of(planet), {1, 1, 1}, 0.5F)) {
    if (planet.body) {
        const Body& body = *planet.body;
        gas_height_m = to_float(scale_height_m(body));
        const double star_radius_suns =
            std::sqrt(body.star_luminosity_suns) / square(body.star_temperature_k / 5772);
        sun_radius_rad =
            std::clamp(sun_radius_rad * to_float(star_radius_suns / body.distance_au), 4e-4F, 0.2F);
        has_cirrus = body.has_clouds && !body.is_veiled() && !gas.is_vacuum();
        if (body.is_veiled()) {
            overcast = 1;
            cloud_color = roughly_linear(Tints(planet).clouds.value_or(Color::hex(0xf0d8a0)));
        }
    }
    // The formulas hold only for air that is thin beside its planet.
    gas_height_m = std::min(gas_height_m, radius_m / 50);
    mist_height_m = 0.17F * gas_height_m;
    gas.horizon_mass = std::sqrt(pi_f / 2 * radius_m / gas_height_m);
    mist.horizon_mass = std::sqrt(pi_f / 2 * radius_m / mist_height_m);
    mist.scattering = Color{0.85F, 1, 1.2F} * (0.2F * std::min(luma_of(gas.scattering), 0.12F));
    if (gas.is_vacuum()) {
        gas.scattering = gas.absorption = mist.scattering = {};
        return;
    }
    for (int order = 0; order < 3; ++order) HWY_DYNAMIC_DISPATCH(scatter_again)(*this, ground_height_m);
    const Color lost = gas.scattering + gas.absorption;
    const auto restored = [&](float depth) { return std::exp(0.7F * (depth - luma_of(lost))); };
    balance = {balance.r * restored(lost.r), balance.g * restored(lost.g), balance.b * restored(lost.b)};
}

}  // namespace terrella
#endif
