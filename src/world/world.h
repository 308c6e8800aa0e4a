#pragma once

#include <memory>

#include "terrain/terrain.h"
#include "world/grids.h"

namespace terrella {

/// A simulated world as a terrain: its grids, interpolated, with finer detail added.
std::unique_ptr<Terrain> world_terrain(WorldGrids grids, std::size_t cache_bytes = 64 << 20);

}  // namespace terrella
