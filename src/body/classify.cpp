#include "body/classify.h"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "base/numbers.h"
#include "body/units.h"

namespace terrella {
namespace {

class Evidence {
public:
    explicit Evidence(const Body& body) : body_(body) {}

    [[nodiscard]] bool has(std::string_view key) const { return body_.given.contains(key); }

    [[nodiscard]] std::optional<double> radius_earths() const {
        if (has("radius_km")) return body_.radius_km / earth_radius_km;
        if (has("mass_earths")) return usual_radius_earths(body_.mass_earths);
        return {};
    }

    [[nodiscard]] std::optional<double> mass_earths() const {
        if (has("mass_earths")) return body_.mass_earths;
        if (has("radius_km") && has("gravity_g")) return body_.gravity_g * square(*radius_earths());
        return {};
    }

    /// That of bare ground which reflects as Earth does.
    [[nodiscard]] std::optional<double> equilibrium_k() const {
        if (!has("orbit.distance_au") && !has("orbit.period_days")) return {};
        const double distance_au = has("orbit.distance_au")
                                       ? body_.distance_au
                                       : std::cbrt(body_.star_mass_suns * square(body_.period_days / 365.25));
        return 255 * std::pow(body_.star_luminosity_suns / square(distance_au), 0.25);
    }

    /// The share of the surface under liquid.
    [[nodiscard]] std::optional<double> sea_share() const {
        if (has("hydrosphere") && body_.hydrosphere == Hydrosphere::ice) return {};
        if (has("land_fraction")) return 1 - body_.land_fraction;
        if (has("hydrosphere")) return 1 - kind_of(body_.hydrosphere).land_fraction.high;
        return {};
    }

    [[nodiscard]] std::optional<bool> has_air() const {
        if (has("pressure_atm")) return body_.pressure_atm > 0.005;
        if (has("atmosphere")) return body_.atmosphere > Atmosphere::trace;
        return {};
    }

    [[nodiscard]] bool is_breathable() const {
        return has("atmosphere") && body_.atmosphere == Atmosphere::breathable;
    }
    [[nodiscard]] bool is_icy() const { return has("hydrosphere") && body_.hydrosphere == Hydrosphere::ice; }

private:
    const Body& body_;
};

PlanetClass class_of_airless(const Body& body, const Evidence& known, double temperature_k) {
    if (known.has("tectonics") && body.tectonics == Tectonics::extreme) return PlanetClass::volcanic;
    // Beyond the snow line, a world is half ice unless it is known to be dry.
    const bool is_dry = known.has("hydrosphere") && body.hydrosphere == Hydrosphere::none;
    return known.is_icy() || (temperature_k < 150 && !is_dry) ? PlanetClass::frozen : PlanetClass::barren;
}

PlanetClass class_by_water(double sea_share) {
    return sea_share > 0.88   ? PlanetClass::oceanic
           : sea_share > 0.25 ? PlanetClass::temperate
                              : PlanetClass::arid;
}

PlanetClass class_of_rock(const Body& body, const Evidence& known) {
    // Earth's air warms it by 13 %.
    const double temperature_k =
        known.has("temperature_k") ? body.temperature_k : 1.13 * known.equilibrium_k().value_or(255);
    const bool is_wet = known.sea_share().value_or(0) > 0.02;
    if (temperature_k > 900 && !is_wet) return PlanetClass::molten;
    // Smaller than Mercury, it cannot keep air.
    if (!is_wet && !known.has_air().value_or(known.radius_earths().value_or(1) > 0.39))
        return class_of_airless(body, known, temperature_k);
    if (known.is_icy()) return PlanetClass::frozen;
    // Seas and breathable air say more of the climate than the orbit does, since the greenhouse is not known.
    const bool is_known_cold = known.has("temperature_k") && temperature_k < 255;
    if ((is_wet || known.is_breathable()) && !is_known_cold)
        return class_by_water(known.sea_share().value_or(0.7));
    if (temperature_k < (known.sea_share() && !is_wet ? 200 : 258)) return PlanetClass::frozen;
    if (temperature_k > 420 && !known.has_air().value_or(false)) return PlanetClass::barren;
    if (temperature_k > 310 || known.sea_share() ||
        (known.has("atmosphere") && body.atmosphere == Atmosphere::toxic))
        return PlanetClass::arid;
    return known.radius_earths().value_or(1) > 1.5 ? PlanetClass::oceanic : PlanetClass::temperate;
}

}  // namespace

bool is_giant_by_size(const Body& body) {
    const Evidence known(body);
    // Few planets lie near 1.8 Earth radii. Those above have kept their hydrogen (Fulton and others, 2017).
    const double radius = known.radius_earths().value_or(1);
    if (radius < 1.8 || radius > 3) return radius > 3;
    const bool is_dense = known.mass_earths().value_or(0) > 0.9 * radius * square(radius);
    return !is_dense && !known.is_breathable() && known.sea_share().value_or(0) == 0;
}

double usual_radius_earths(double mass_earths) {
    // Chen and Kipping (2017): rock, then Neptunes, and then Jupiters, which hardly grow.
    if (mass_earths < 2.04) return 1.008 * std::pow(mass_earths, 0.279);
    return mass_earths < 132 ? 0.808 * std::pow(mass_earths, 0.589) : 17.74 * std::pow(mass_earths, -0.044);
}

PlanetClass class_by_physics(const Body& body) {
    if (!body.own_ground.terrain.empty() || !body.own_ground.sketch.empty()) return PlanetClass::temperate;
    const Evidence known(body);
    if (!is_giant_by_size(body)) return class_of_rock(body, known);
    const bool is_heavy = known.mass_earths().value_or(0) > 50 && known.radius_earths() > 5;
    return is_heavy || known.radius_earths() > 6.5 ? PlanetClass::gas_giant : PlanetClass::ice_giant;
}

std::vector<std::string> doubts_about(const Body& body) {
    const Evidence known(body);
    const auto differ = [](double a, double b) { return a > 1.5 * b || b > 1.5 * a; };
    std::vector<std::string> doubts;
    const double radius = body.radius_km / earth_radius_km;
    const double gravity_g = earth_gravity_g * body.mass_earths / square(radius);
    if (known.has("mass_earths") && known.has("radius_km")) {
        if (known.has("gravity_g") && differ(gravity_g, body.gravity_g)) {
            doubts.push_back(
                fmt::format("its mass and radius give {:.3g} g, but its gravity of {:g} g is used", gravity_g,
                            body.gravity_g));
        } else if (const double density = gravity_g / radius;
                   !body.is_impression && (density < 0.01 || density > 8)) {
            doubts.push_back(fmt::format(
                "its mass and radius make it {:.2g} times as dense as Earth; check their units", density));
        }
    }
    const double period_days = 365.25 * std::sqrt(std::pow(body.distance_au, 3) / body.star_mass_suns);
    if (known.has("orbit.distance_au") && known.has("orbit.period_days") && body.parent.empty() &&
        differ(std::sqrt(period_days), std::sqrt(body.period_days))) {
        doubts.push_back(fmt::format(
            "{:g} AU from its star, a year would last {:.4g} days, and not {:g}; check their units",
            body.distance_au, period_days, body.period_days));
    }
    return doubts;
}

}  // namespace terrella
