#pragma once

#include <memory>

#include "pack/pack_file.h"
#include "terrain/terrain.h"

namespace terrella {

/// Heights as the game reads them, from the coarsest level that is as fine as the spacing asked for. Fills
/// in the planet's range of heights.
std::unique_ptr<Terrain> pack_terrain(Planet planet, std::shared_ptr<const PackFile> pack);

}  // namespace terrella
