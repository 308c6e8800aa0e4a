#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/random.h"
#include "body/subtypes.h"

namespace terrella {

/// Rises whenever the same definition would give a different world.
inline constexpr int generator_version = 1;

/// A volcanic site that a definition lists.
struct ListedSite {
    /// An absolute path.
    std::string recipe;
    /// In place of the recipe's own.
    std::optional<double> lat_deg, lon_deg;

    friend bool operator==(const ListedSite&, const ListedSite&) = default;
};

/// Ground that the user brought: heights to keep, or a sketch to follow.
struct OwnGround {
    /// Absolute paths, of which at most one is not empty.
    std::string terrain, sketch;
    /// The heights of black and white in a picture, and the height in it of the sea's level.
    std::optional<double> lowest_m, highest_m, sea_level_m;
    /// "#rrggbb" in a sketch, or empty to tell them from the picture.
    std::string land_paint, sea_paint, mountain_paint;

    friend bool operator==(const OwnGround&, const OwnGround&) = default;
};

/// A planet or moon. `keys.h` names each member as users write it, and `derive.h` fills in those
/// that were not given.
struct Body {
    std::string id;
    std::string name;
    std::string system;
    std::string parent;
    std::int64_t seed = 0;
    PlanetClass planet_class = PlanetClass::temperate;
    /// The class was "rand". One that is merely missing follows from what else is known.
    bool draws_class = false;
    /// A real planet, whose looks nobody has seen.
    bool is_impression = false;
    std::int64_t subtype = 0;
    Hydrosphere hydrosphere = Hydrosphere::none;
    Atmosphere atmosphere = Atmosphere::none;
    double radius_km = 0;
    double mass_earths = 0;
    double gravity_g = 0;
    /// The mean at the surface, before `warmth_k`.
    double temperature_k = 0;
    double pressure_atm = 0;
    double day_hours = 0;
    double axial_tilt_deg = 0;
    double land_fraction = 0;
    double polar_ice_lat_deg = 0;
    Tectonics tectonics = Tectonics::none;
    double max_elevation_km = 0;
    std::int64_t max_rivers = 0;
    /// These steer a world without making it another. 0 plates or continents leaves their number to the seed.
    std::int64_t plates = 0;
    std::int64_t continents = 0;
    double mountain_scale = 1;
    double erosion_scale = 1;
    double sea_rise_m = 0;
    double warmth_k = 0;
    /// The place on the unturned crust that is brought to the north pole, and the turn east after that.
    double crust_pole_lat_deg = 90;
    double crust_pole_lon_deg = 0;
    double crust_turn_deg = 0;

    std::int64_t population = 0;
    std::string notes;

    std::string star_type;
    double star_mass_suns = 0;
    double star_radius_suns = 0;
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

    /// "#rrggbb", or empty for the usual. `color_words.h` lists them.
    std::string ground_color, plant_color, sea_color, shelf_color, ice_color, sky_color, cloud_color,
        ring_color;
    /// Such codes, with spaces between, from dark or low to bright or high.
    std::string color_ramp;

    std::vector<ListedSite> sites;
    OwnGround own_ground;

    /// The keys whose values came from the user. All others are derived.
    std::set<std::string, std::less<>> given;

    [[nodiscard]] bool has_sea() const { return land_fraction < 1; }
    /// No surface lies below this.
    [[nodiscard]] float sea_level_m() const { return has_sea() ? 0 : -HUGE_VALF; }
    /// 1, or -1 for a body that turns backwards.
    [[nodiscard]] float spin() const { return day_hours < 0 ? -1 : 1; }
    [[nodiscard]] const Subtype& subtype_row() const {
        return subtypes_of(planet_class).at(static_cast<std::size_t>(subtype));
    }
    /// If not, its surface is painted.
    [[nodiscard]] bool is_weathered() const { return std::holds_alternative<Weathered>(subtype_row().form); }
    /// The defaults, for a body that is not.
    [[nodiscard]] const Weathered& weathered() const {
        static constexpr Weathered usual;
        return is_weathered() ? std::get<Weathered>(subtype_row().form) : usual;
    }
    /// Like Europa: ice covers its land and sea alike.
    [[nodiscard]] bool is_ice_shell() const { return std::holds_alternative<Icy>(subtype_row().form); }
    [[nodiscard]] bool is_giant() const { return std::holds_alternative<Giant>(subtype_row().form); }
    /// Like Venus.
    [[nodiscard]] bool is_veiled() const {
        return planet_class == PlanetClass::arid && atmosphere == Atmosphere::toxic && pressure_atm >= 1.2;
    }
    /// For its ground and weather, which each subtype draws afresh.
    [[nodiscard]] Key world_key() const { return key()[static_cast<std::uint64_t>(subtype)]; }
    [[nodiscard]] Key key() const { return Key(static_cast<std::uint64_t>(seed)); }
    [[nodiscard]] double radius_m() const { return radius_km * 1000; }
    /// Starlight at the body, relative to sunlight at Earth.
    [[nodiscard]] double insolation() const { return star_luminosity_suns / (distance_au * distance_au); }

    friend bool operator==(const Body&, const Body&) = default;
};

}  // namespace terrella
