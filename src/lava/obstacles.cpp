#include "lava/obstacles.h"

#include <span>

namespace terrella {

bool has_obstacle_near(const Raster& obstacle, EastNorth place, double reach_m) {
    if (obstacle.empty()) return false;
    const PlaneGrid& grid = obstacle.grid;
    const double x = grid.column_at(place), y = grid.row_at(place), reach = reach_m / grid.cell_m;
    const int own_column = to_int(std::lround(x)), own_row = to_int(std::lround(y)), most = to_int(reach) + 1;
    for (int row = own_row - most; row <= own_row + most; ++row) {
        for (int column = own_column - most; column <= own_column + most; ++column) {
            if (obstacle.clamped(column, row) <= 0) continue;
            if (column == own_column && row == own_row) return true;
            if (square(column - x) + square(row - y) <= square(reach)) return true;
        }
    }
    return false;
}

Obstacles::Obstacles(const Raster& obstacle) : raster_(obstacle) {
    if (obstacle.empty()) return;
    const std::size_t columns = to_size(obstacle.grid.columns), rows = to_size(obstacle.grid.rows);
    blocks_.assign(divide_up(rows, block_cells), std::vector<std::uint8_t>(divide_up(columns, block_cells)));
    parallel_runs(rows, block_cells, [&](std::size_t top, std::size_t bottom) {
        for (std::size_t row = top; row < bottom; ++row) {
            for (std::size_t left = 0; left < columns; left += block_cells) {
                const std::span cells(&obstacle.values[row * columns + left],
                                      std::min<std::size_t>(block_cells, columns - left));
                if (std::ranges::count_if(cells, [](float value) { return value > 0; }) > 0)
                    blocks_[top / block_cells][left / block_cells] = 1;
            }
        }
    });
}

bool Obstacles::is_near(EastNorth place, double reach_m) const {
    if (raster_.empty()) return false;
    const PlaneGrid& grid = raster_.grid;
    const double x = grid.column_at(place), y = grid.row_at(place), reach = reach_m / grid.cell_m + 1;
    const auto block_of = [](double cell, int count) {
        return to_size(std::clamp(cell, 0.0, count - 1.0)) / block_cells;
    };
    for (std::size_t row = block_of(y - reach, grid.rows); row <= block_of(y + reach, grid.rows); ++row) {
        for (std::size_t column = block_of(x - reach, grid.columns);
             column <= block_of(x + reach, grid.columns); ++column) {
            if (blocks_[row][column] != 0) return has_obstacle_near(raster_, place, reach_m);
        }
    }
    return false;
}

}  // namespace terrella
