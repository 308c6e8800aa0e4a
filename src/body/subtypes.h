// The eight subtypes of each class, as rows of data. A subtype's form picks the method that makes its
// surface, and holds that method's settings. Unless they say otherwise, 0 is none and 1 is a full measure.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

#include "body/kinds.h"

namespace terrella {

enum class Liquid : std::uint8_t { water, brine, ammonia, methane };

/// Plates, weather and rivers. Here 1 is what the class alone would give.
struct Weathered {
    /// How many continents start to grow; 0 is four to six.
    int continents = 0;
    /// How far the crust is torn into peninsulas and islands.
    float breakup = 1;
    float land = 1;
    float mountains = 1;
    float wetness = 1;
    float erosion = 1;
    /// Added to the latitude of the ice caps.
    float ice_deg = 0;
    /// Added to the cover of cloud; a tenth is a lot.
    float cloud = 0;
    Liquid liquid = Liquid::water;
    bool has_life = true;
    bool has_toxic_air = false;
    // These are extra.
    float craters = 0, dunes = 0, canyons = 0, sinks = 0, river_beds = 0, lava = 0;
    /// 0xRRGGBB, or 0 for the usual.
    std::uint32_t ground = 0, sea = 0, shelf = 0, plants = 0;
    /// How much the soil varies from pale to dark.
    float contrast = 1;
};

struct Cratered {
    float craters = 1, maria = 0, rays = 0, great_basin = 0, scarps = 0, troughs = 0, dark_side = 0,
          salt_spots = 0;
    /// How bright the highlands are, and how much brighter fresh craters.
    float tone = 0.55F, freshness = 0.25F;
};

struct Icy {
    float craters = 0, cracks = 0, chaos = 0, grooves = 0, pits = 0, dimples = 0, plains = 0, blades = 0;
    float tone = 0.65F;
};

struct Volcanic {
    float paterae = 1, patera_size = 1, flows = 1, plumes = 1, frost = 0.5F, mountains = 1, fissures = 0,
          shields = 0;
    float tone = 0.55F;
};

struct Molten {
    float sea = 0.3F;
    /// Rafts of crust to a radian.
    float rafts = 6;
    float cracks = 1, one_sided = 0, streams = 0, pools = 0, banding = 0;
};

struct Giant {
    /// Scales the number of jets that the spin gives.
    float jets = 1;
    float contrast = 1, turbulence = 1, ovals = 1, great_storm = 0, streaks = 0;
    /// The latitude at which belts give way to the polar regions, and how much brighter those are.
    float polar_deg = 55, hood = 0;
    float tone = 0.55F;
    /// Bright rings round the poles, with dark lanes between.
    float collars = 0;
    /// From high cloud that is drawn out in streaks, at 0, to the heaps of storms.
    float billows = 0;
    /// Broad patches, which a jet on the equator sweeps into arrowheads.
    float chevrons = 0;
};

/// As 0xRRGGBB, for all but weathered worlds.
struct Paints {
    /// From dark to bright.
    std::array<std::uint32_t, 5> tones{};
    std::uint32_t warm_stain = 0, cool_stain = 0;
};

struct Subtype {
    std::string_view name;
    /// The mean temperatures that it can have. Beyond the class's band they are open only to a body whose
    /// orbit
    /// or subtype was given.
    Range temperature_k;
    std::variant<Weathered, Cratered, Icy, Volcanic, Molten, Giant> form;
    Paints paints = {};
    /// The colour of its haze, and the haze's optical depth under Earth's weight of air.
    std::uint32_t haze = 0;
    float haze_depth = 0;
};

inline constexpr std::size_t subtype_count = 8;

const std::array<Subtype, subtype_count>& subtypes_of(PlanetClass planet_class);

}  // namespace terrella
