// The shape of the ground, in the terms that decide what covers it.
#pragma once

#include "plane/raster.h"

namespace terrella {

/// Each raster lies on the coarsest grid that holds it, and is empty if no octave adds to it.
struct Landform {
    /// Topographic position: positive on rises, negative in lows, and with a deviation near 1 on any ground
    /// that is not flat. Each sums several octaves, so that no one size of spot stands out.
    Raster fine, middle;
    /// Positive where the ground is rougher than its surroundings, with a deviation near 0.6.
    Raster rough;
};

/// `fine` is centred on forms about 6 `unit_m` across, and `middle` on 50. Octaves whose cells are
/// `coarsest_m` or more are left out.
Landform landform_of(const Raster& height_m, double unit_m, double coarsest_m);

/// The `fine` of a raster whose cells are too large to have one.
Raster finest_position(const Raster& height_m);

/// Rise over run, once forms smaller than `reach_m` are smoothed away. Its grid may be coarser.
Raster slopes_over(const Raster& height_m, double reach_m);

/// Height above the mean of the ground within about `reach_m`.
Raster position_m(const Raster& height_m, double reach_m);

/// The same, over the relief of the region. A scarp stays a sharp step in it, so patches end at scarps.
Raster relative_position(const Raster& height_m, double reach_m);

/// 1 where the ground has small forms of its own, and 0 where it is featureless.
Raster uneven_share(const Raster& height_m);

}  // namespace terrella
