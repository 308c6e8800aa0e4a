// What becomes of the low ground, once a world has its heights and climate.
#pragma once

#include "sphere/grid.h"
#include "world/grids.h"

namespace terrella {

/// Sinks the hollows that hold lakes: rifts, sags, and ground scoured by ice that has since gone.
void sink_hollows(const Grid& grid, const Field& subsidence_m, Key key, WorldGrids& world);

/// Sand gathers on dry, smooth, low ground, where the wind leaves it.
Field gather_sand(const Grid& grid, const WorldGrids& world, Key key);

}  // namespace terrella
