#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace terrella {

/// What a number measures. Each has one unit in which it is kept.
enum class Measure : std::uint8_t {
    plain,
    count,
    fraction,
    km,
    /// As `km`, but "1.2 Earths" means of its diameter.
    diameter_km,
    au,
    gravity,
    atm,
    days,
    hours,
    degrees,
    metres,
    earth_masses,
    earth_densities,
    kelvin,
    solar_masses,
    solar_radii,
    solar_luminosities
};

inline constexpr double earth_radius_km = 6371, earth_radius_m = 1000 * earth_radius_km;
/// What Earth's mass gives at its mean radius.
inline constexpr double earth_gravity_g = 1.0014;

struct Unit {
    double size = 1;
    double zero = 0;

    /// In the measure's own unit.
    [[nodiscard]] double convert(double number) const { return number * size + zero; }
};

/// From "km", "R⊕", "× Earth", "million km" or "°F".
std::optional<Unit> find_unit(std::string_view text, Measure measure);

/// Of any measure.
bool is_some_unit(std::string_view text);

/// The measure's units, for messages: "km, m or mi".
std::string units_of(Measure measure);

}  // namespace terrella
