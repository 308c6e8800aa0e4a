#pragma once

#include "terrain/terrain.h"

namespace terrella {

/// Heights are interpolated on this scale, which is nearly their square root: a cubic through the
/// metres themselves would dip below the sea beside every mountain.
float compressed_height(float height_m);

struct DetailRules {
    /// No floe lies further from the ice than this.
    static constexpr float least_ice = -5;

    int nside = 0;
    std::uint32_t seed = 0;
    float lapse_k_per_m = 0;
    bool has_sea = false;
    float lowest_m = 0;
    float highest_m = 0;
    /// The compressed height below which water cuts no valleys.
    float lowest_valley = 0;
};

/// A batch of places, with what the grids say of their ground.
struct Places {
    Points directions;
    float spacing_rad = 0;
    std::vector<float> roughness_m;

    // These are read only above `lowest_valley` or near ice, so open ocean can leave them unset.
    /// Points uphill. Its length is 0 where the ground is level, and nears 1 on a range's flank.
    Points uphill;
    /// Patches of one rock or another.
    std::vector<float> provinces;
};

/// Turns interpolated compressed heights into metres, with the hills that are too small for the grid.
void add_hills(const DetailRules& rules, const Places& places, std::span<float> heights);

/// The same for a whole interpolated surface, whose temperature is that at sea level. Snow, lake shores
/// and plants follow the added hills.
void add_surface_detail(const DetailRules& rules, const Places& places, Surface& surface);

}  // namespace terrella
