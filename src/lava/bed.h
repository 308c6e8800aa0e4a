#pragma once

#include <functional>
#include <span>

#include "lava/obstacles.h"
#include "lava/spread_lava.h"

namespace terrella {

/// What a unit flows over: the ground, and the lava that is already on it.
struct LavaBed {
    const Raster& ground_m;
    const Raster& lava_m;
    const Obstacles& obstacles;
    /// Units that are at rest, but not yet in `lava_m`.
    std::span<const SpreadLava> undrawn = {};
    /// How much lower the bed seems to lava than it is, where it has lava so thick. It may be empty.
    std::function<double(EastNorth, double)> give_m = {};

    [[nodiscard]] const PlaneGrid& grid() const { return ground_m.grid; }
    /// Of all its lava.
    [[nodiscard]] double thickness_m(EastNorth place) const;
    /// Beyond the map, the ground keeps the slope that it has at the edge.
    [[nodiscard]] double height_m(EastNorth place) const;
    [[nodiscard]] EastNorth gradient(EastNorth place, double reach_m) const;
};

}  // namespace terrella
