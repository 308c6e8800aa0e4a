#pragma once

#include "water/drainage.h"

namespace terrella {

enum class Wet : std::uint8_t { land, sea, lake, salt_pan };

/// What each cell gains from the sky, and what it would lose if it were open water.
struct WaterBudget {
    Field runoff_m3_s;
    Field evaporation_m3_s;
};

struct Waters {
    /// Its outlets are the sea, and the lakes and pans from which no water leaves.
    Drainage drainage;
    std::vector<Wet> wet;
    /// Of the ground, or of the lake or pan on it. It never rises downstream.
    Field level_m;
    Field discharge_m3_s;
};

/// Fills each hollow as far as its inflow allows: to the brim, to a smaller lake in a salt pan, or
/// not at all.
Waters fill_lakes(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_sea,
                  const WaterBudget& budget, Key key);

/// Numbers drainage basins from 1 in order of area. The sea is 0.
std::vector<std::uint32_t> number_basins(const Mesh& mesh, const Waters& waters);

}  // namespace terrella
