#pragma once

#include "body/body.h"
#include "sphere/grid.h"

namespace terrella {

/// Adds the craters wide enough for the grid that weather and tectonics have not yet erased.
void add_craters(const Grid& grid, const Body& body, Key key, Field& height_m);

}  // namespace terrella
