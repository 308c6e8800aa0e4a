#pragma once

#include "plane/raster.h"

namespace terrella {

/// The means of squares of `times` cells a side.
Raster averaged_down(const Raster& raster, int times);

/// Bicubically, after averaging away what coarser cells could not hold.
Raster resampled(const Raster& raster, const PlaneGrid& onto);

/// By a Gaussian. The time taken does not grow with `sigma_m`.
Raster blurred(const Raster& raster, double sigma_m);

/// The exact distance to the centre of the nearest positive cell (Felzenszwalb and Huttenlocher 2012), or
/// `far_m` if that is less.
Raster distance_m(const Raster& mask, float far_m);

}  // namespace terrella
