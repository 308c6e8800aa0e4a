#pragma once

#include "sphere/grid.h"
#include "world/grids.h"

namespace terrella {

/// Rains on a world that has its heights and climate. This gives it lakes, salt pans, rivers and
/// basins, dampens its valleys, and levels the ground wherever water stands or sediment has filled a hollow.
void add_water(const Grid& grid, Key key, WorldGrids& world);

}  // namespace terrella
