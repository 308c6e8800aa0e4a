#pragma once

#include <memory>

#include "terrain/terrain.h"
#include "world/grids.h"

namespace terrella {

/// For a body that is not weathered. Its grids may be empty. If they are not, as when they come from a
/// file, the ground is moved to pass through their heights.
std::unique_ptr<Terrain> painted_terrain(const WorldGrids& grids);

/// Fills a painted world's empty grids from its surface, so that they can be stored.
WorldGrids with_sampled_grids(WorldGrids grids);

}  // namespace terrella
