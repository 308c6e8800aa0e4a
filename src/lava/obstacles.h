#pragma once

#include <cstdint>

#include "plane/raster.h"

namespace terrella {

/// In the cell that holds the place, or any whose centre is within `reach_m`. The raster may be empty.
bool has_obstacle_near(const Raster& obstacle, EastNorth place, double reach_m);

/// The cells that lava keeps out of. Far from them, a search is quick however wide it is.
class Obstacles {
public:
    /// Positive on an obstacle. It may be empty.
    explicit Obstacles(const Raster& obstacle);

    [[nodiscard]] const Raster& raster() const { return raster_; }
    [[nodiscard]] bool holds(int column, int row) const {
        return !raster_.empty() && raster_(column, row) > 0;
    }
    [[nodiscard]] bool is_near(EastNorth place, double reach_m) const;

private:
    static constexpr int block_cells = 32;

    const Raster& raster_;
    /// Whether each block has any, by row and column.
    std::vector<std::vector<std::uint8_t>> blocks_;
};

}  // namespace terrella
