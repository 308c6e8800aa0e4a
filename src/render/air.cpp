#include "render/air.h"

#include "base/numbers.h"
#include "body/derive.h"
#include "body/star_color.h"

namespace terrella {
namespace {

/// Under Earth's weight of air.
struct Gas {
    double molar_mass_g;
    Color scattering, absorption;
};

// Rayleigh scattering goes as the inverse fourth power of the wavelength.
constexpr Color rayleigh{0.046F, 0.1F, 0.235F};
constexpr Gas nitrogen{28, rayleigh, {}};
constexpr Gas with_ozone{29, rayleigh, {0.005F, 0.014F, 0.001F}};
constexpr Gas with_methane{27, rayleigh, {0.04F, 0.006F, 0}};
constexpr Gas with_sulphur{44, {0.13F, 0.16F, 0.15F}, {0, 0.02F, 0.1F}};
// A giant's is what lies above its clouds.
constexpr Gas hydrogen{2.3, rayleigh * 0.36F, {0.006F, 0.004F, 0.008F}};
constexpr Gas hydrogen_with_methane{2.6, rayleigh * 0.6F, {0.06F, 0.014F, 0.002F}};

const Gas& gas_of(const Body& body) {
    if (body.planet_class == PlanetClass::gas_giant) return hydrogen;
    if (body.planet_class == PlanetClass::ice_giant) return hydrogen_with_methane;
    if (body.atmosphere == Atmosphere::toxic) return with_sulphur;
    if (body.atmosphere == Atmosphere::breathable) return with_ozone;
    return body.planet_class == PlanetClass::frozen && held_temperature_k(body) < 120 ? with_methane
                                                                                      : nitrogen;
}

}  // namespace

Color starlight_of(const Planet& planet) {
    if (!planet.body) return {1, 1, 1};
    const auto [r, g, b] = star_srgb(*planet.body);
    const Color light = mix(Color{1, 1, 1}, {square(r), square(g) / 0.89F, square(b) / 0.84F}, 0.5F);
    return light * (1 / (0.3F * light.r + 0.6F * light.g + 0.1F * light.b));
}

double scale_height_m(const Body& body) {
    constexpr double gas_constant = 8314.46;
    return gas_constant * held_temperature_k(body) / (gas_of(body).molar_mass_g * 9.80665 * body.gravity_g);
}

Air::Air(const Planet& planet) {
    if (planet.body) {
        const Body& body = *planet.body;
        // Single scattering fails in thick air, so the weight of air overhead counts for less and less.
        const float weight =
            body.is_giant() ? 1
                            : std::min(std::pow(to_float(body.pressure_atm / body.gravity_g), 0.55F), 1.45F);
        const std::optional<Color> sky = Tints(planet).sky;
        const Color haze = roughly_linear(sky.value_or(Color::hex(body.subtype_row().haze)));
        // Dust and smog stay aloft in very little air.
        const float haze_depth = (sky ? 0.3F : body.subtype_row().haze_depth) * std::sqrt(weight);
        const Color hazy = haze * haze_depth;
        scattering = gas_of(body).scattering * (weight * (sky ? 0.25F : 1 / (1 + 14 * haze_depth))) + hazy;
        absorption = gas_of(body).absorption * weight + (Color{1, 1, 1} + haze * -1) * (0.35F * haze_depth);
        haze_share = luma_of(hazy) / (luma_of(scattering) + 1e-9F);
        scale_height = std::clamp(to_float(2.3 * scale_height_m(body) / body.radius_m()), 0.0016F, 0.007F);
    } else if (planet.has_sea) {
        scattering = rayleigh;
    }
    horizon_mass = std::sqrt(pi_f / 2 / scale_height);
    const Color lost = scattering + absorption;
    const float mean = (lost.r + lost.g + lost.b) / 3 + 1e-9F;
    const auto left = [&](float depth) { return std::exp(0.95F - 1.55F * depth / mean); };
    sunset = {left(lost.r), left(lost.g), left(lost.b)};
    // The eye is keenest in green, and would see the least excess of it.
    sunset.g = std::min(sunset.g, 0.55F * sunset.r + 0.45F * sunset.b);
}

}  // namespace terrella
