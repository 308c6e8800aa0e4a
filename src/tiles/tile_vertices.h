#pragma once

#include "terrain/terrain.h"
#include "tiles/tile_grid.h"

namespace terrella {

/// Heights in metres on `side` × `side` vertices, row by row from the tile's north-west corner to its
/// south-east corner. Tiles of one zoom agree exactly on the vertices that they share, if `side` is one more
/// than a power of two. The grid must have the tile, and must not be Mercator's.
std::vector<float> vertex_heights(const Terrain& terrain, const TileGrid& grid, XyzTile tile,
                                  std::size_t side);

}  // namespace terrella
