#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "body/kinds.h"

namespace terrella {

/// Rises whenever the same definition would give a different world.
inline constexpr int generator_version = 1;

/// A planet or moon. `keys.h` names each member as users write it, and `derive.h` fills in those
/// that were not given.
struct Body {
    std::string id;
    std::string name;
    std::string system;
    std::string parent;
    std::int64_t seed = 0;
    PlanetClass planet_class = PlanetClass::temperate;
    /// The class was "rand". One that is merely missing is temperate.
    bool draws_class = false;
    std::int64_t subtype = 0;
    Hydrosphere hydrosphere = Hydrosphere::none;
    Atmosphere atmosphere = Atmosphere::none;
    double radius_km = 0;
    double gravity_g = 0;
    double pressure_atm = 0;
    double day_hours = 0;
    double axial_tilt_deg = 0;
    double land_fraction = 0;
    double polar_ice_lat_deg = 0;
    Tectonics tectonics = Tectonics::none;
    double max_elevation_km = 0;
    std::int64_t max_rivers = 0;
    std::int64_t population = 0;
    std::string notes;

    std::string star_type;
    double star_mass_suns = 0;
    double star_luminosity_suns = 0;
    double star_temperature_k = 0;
    /// "#rrggbb"; `star_color.h` gives its channels.
    std::string star_color;

    /// A moon's orbit is its parent's, round the star.
    double period_days = 0;
    double distance_au = 0;
    double eccentricity = 0;
    double perihelion_deg = 0;

    bool tidally_locked = false;
    bool has_clouds = false;
    bool has_rings = false;

    /// The keys whose values came from the user. All others are derived.
    std::set<std::string, std::less<>> given;

    [[nodiscard]] bool has_sea() const { return land_fraction < 1; }
    /// Frozen and airless, like Europa: ice covers its land and sea alike.
    [[nodiscard]] bool is_ice_shell() const {
        return planet_class == PlanetClass::frozen && pressure_atm < 0.001;
    }
    [[nodiscard]] double radius_m() const { return radius_km * 1000; }
    /// Starlight at the body, relative to sunlight at Earth.
    [[nodiscard]] double insolation() const { return star_luminosity_suns / (distance_au * distance_au); }

    friend bool operator==(const Body&, const Body&) = default;
};

}  // namespace terrella
