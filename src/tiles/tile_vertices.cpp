#include "tiles/tile_vertices.h"

#include <cassert>

#include "base/numbers.h"

namespace terrella {

std::vector<float> vertex_heights(const Terrain& terrain, const TileGrid& grid, XyzTile tile,
                                  std::size_t side) {
    assert(grid.scheme != TileScheme::mercator && grid.has(tile));
    const TileLevel level = grid.level(tile.zoom, tile.y);
    const double steps = to_double(side - 1);
    // These shares are exact, so every tile finds the same direction for a vertex.
    const auto share_of = [&](std::int64_t first, std::size_t step, std::int64_t tiles) {
        return (to_double(first) + to_double(step) / steps) / to_double(tiles);
    };
    Directions directions(square(side));
    for (std::size_t row = 0; row < side; ++row) {
        const double lat_deg = 90 - 180 * share_of(tile.y, row, level.rows());
        for (std::size_t column = 0; column < side; ++column) {
            const double round = std::fmod(share_of(tile.x, column, level.columns()), 1);
            directions.set(row * side + column,
                           direction_of({lat_deg, std::abs(lat_deg) == 90 ? 0 : 360 * round - 180}));
        }
    }
    std::vector<float> heights_m(directions.size());
    terrain.heights(directions, pi * terrain.planet().radius_m / to_double(level.rows()) / steps, heights_m);
    return heights_m;
}

}  // namespace terrella
