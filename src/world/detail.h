#pragma once

#include "terrain/terrain.h"

namespace terrella {

/// Heights are interpolated on this scale, which is nearly their square root: a cubic through the
/// metres themselves would dip below the sea beside every mountain.
float compressed_height(float height_m);

struct DetailRules {
    int nside = 0;
    std::uint32_t seed = 0;
    float lapse_k_per_m = 0;
    bool has_sea = false;
    float lowest_m = 0;
    float highest_m = 0;
};

/// Turns interpolated compressed heights into metres, with the hills that are too small for the grid.
void add_hills(const DetailRules& rules, const Points& directions, float spacing_rad,
               std::span<const float> roughness_m, std::span<float> heights);

/// The same for a whole interpolated surface, whose temperature is that at sea level and whose mottle
/// holds the roughness. Snow, lake shores and plants follow the added hills.
void add_surface_detail(const DetailRules& rules, const Points& directions, float spacing_rad, Surface& surface);

}  // namespace terrella
