#pragma once

#include "base/random.h"
#include "plane/raster.h"

namespace terrella {

/// The roughness of sound ground, in pieces `piece_m` apart, over the cells where `damage` is positive and a
/// little beyond. Each piece is as rough as the ground beside it, and from as near as can be found. It holds
/// the relief that is finer than a blur of `grain_m`, and is 0 if there is no sound ground wide enough.
Raster transplanted_roughness(const Raster& height_m, const Raster& damage, double grain_m, double piece_m,
                              Key key);

/// The roughness of another piece of ground, cell for cell, over all of a grid.
Raster borrowed_roughness(const Raster& donor_m, const PlaneGrid& grid, Key key);

/// Gives the voids of `height_m` the shape of `relief_m`, bent smoothly to meet the ground round them.
void fill_with_relief(Raster& height_m, const Raster& relief_m, double stiff_cells);

/// Fills voids with the roughness of the ground round them.
void mend_voids(Raster& height_m, Key key);

}  // namespace terrella
