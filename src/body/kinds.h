// The words that describe a body, each a row of data.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace terrella {

enum class PlanetClass : std::uint8_t {
    temperate,
    oceanic,
    arid,
    frozen,
    barren,
    volcanic,
    molten,
    gas_giant,
    ice_giant
};
enum class Hydrosphere : std::uint8_t { none, trace, ice, rivers, lakes, seas, ocean, global };
enum class Atmosphere : std::uint8_t { none, trace, thin, breathable, dense, toxic };
enum class Tectonics : std::uint8_t { none, low, active, extreme };

struct Range {
    double low = 0;
    double high = 0;
};

struct ClassKind {
    std::string_view name;
    /// Comma-separated, as are those below.
    std::string_view synonyms;

    /// The mean surface temperature is held within this.
    Range temperature_k;
    double bond_albedo;
    Range radius_km;
    /// Relative to Earth's, so that gravity is density × radius in Earth radii.
    Range density;
    Range day_hours;
    Range axial_tilt_deg;
    Range polar_ice_lat_deg;
    /// Scales the land that the hydrosphere would leave.
    double land_share;
    /// Drawn with equal odds.
    std::array<Atmosphere, 4> atmospheres;
    std::array<Hydrosphere, 4> hydrospheres;
    /// At 1 g. Here and below, Earth is 1.
    double inner_heat;
    double peak_km;
    int max_rivers;
    float wetness;
    float erosion;
};

struct HydrosphereKind {
    std::string_view name;
    std::string_view synonyms;
    Range land_fraction;
    float wetness;
};

struct AtmosphereKind {
    std::string_view name;
    std::string_view synonyms;
    Range pressure_atm;
    /// Infrared optical depth under one atmosphere of this air.
    double greenhouse_depth;
};

struct TectonicsKind {
    std::string_view name;
    std::string_view synonyms;
    /// Scales young mountains, trenches and volcanoes.
    float activity;
    /// How far rivers have had time to wear the land down.
    float erosion;
    float geothermal_w_m2;
};

/// The rows for an enumeration, in its order.
std::span<const ClassKind> kinds_of(PlanetClass);
std::span<const HydrosphereKind> kinds_of(Hydrosphere);
std::span<const AtmosphereKind> kinds_of(Atmosphere);
std::span<const TectonicsKind> kinds_of(Tectonics);

template <class Enum>
const auto& kind_of(Enum value) {
    return kinds_of(value)[static_cast<std::size_t>(value)];
}

}  // namespace terrella
