#pragma once

#include "plane/raster.h"

namespace terrella {

/// What plumes leave on one grid. Amounts are about 1 on a main ring, and exactly 0 with no plumes.
struct Fallout {
    Raster amount;
    /// The mean distance from its vent, in radii of the main ring, which gives it its colour.
    Raster range;
    /// From 0 for the last episode to 1 for the first.
    Raster age;
    /// Coarse, dark clasts.
    Raster fan;
    /// The gas that lands.
    Raster frost;
};

}  // namespace terrella
