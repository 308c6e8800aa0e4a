#pragma once

#include "lava/eruption.h"
#include "lava/unit.h"

namespace terrella {

/// A square of the map's cells, which may hang over its edge.
struct LavaBlock {
    static constexpr int cells = 32;

    int left = 0, top = 0;
    std::vector<float> thickness_m;
    double total_m = 0;
};

/// A unit on the map's own cells, with steep fronts, toes and its crust. Its volume is only roughly kept.
std::vector<LavaBlock> draw_unit(const SpreadLava& spread, const LavaUnit& unit, const LavaBed& bed,
                                 const CrustStyle& style);

}  // namespace terrella
