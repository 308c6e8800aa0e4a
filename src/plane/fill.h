#pragma once

#include "plane/raster.h"

namespace terrella {

/// Cells that are NaN.
std::size_t count_voids(const Raster& raster);

/// Spans each void with a spline in tension (Smith and Wessel 1990), which carries the slopes round it on for
/// about `stiff_cells` and cannot overshoot far. A raster that is all void stays so.
void fill_voids(Raster& raster, double stiff_cells = 4);

}  // namespace terrella
