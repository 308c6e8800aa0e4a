#pragma once

#include "earthworks/pit.h"

namespace terrella {

/// How full a pit is. The first that is set holds.
struct LakeFill {
    std::optional<double> level_m = {};
    /// Over the floor's lowest place.
    std::optional<double> depth_m = {};
    /// Of the floor's area. The floor is what lies in the lowest fifth of the pit's depth.
    std::optional<double> share = {};

    [[nodiscard]] bool is_set() const { return level_m || depth_m || share; }
};

/// Makes one level lake, which spreads from the pit's lowest place, and returns its height. Throws if it
/// would be dry or spill out.
float flood_pit(const PitRim& rim, const LakeFill& fill, SiteGround& ground);

}  // namespace terrella
