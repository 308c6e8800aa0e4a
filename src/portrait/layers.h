#pragma once

#include <array>
#include <deque>

#include "plane/filters.h"

namespace terrella {

/// Rasters on one grid and their halvings, which are all read at once.
template <std::size_t count>
class Layers {
public:
    /// They must outlive it. The first gives the grid, and any other that is empty reads as 0.
    explicit Layers(const std::array<const Raster*, count>& rasters) : levels_{rasters} {
        while (std::min(levels_.back()[0]->grid.columns, levels_.back()[0]->grid.rows) > 8) {
            std::array<const Raster*, count> halves = levels_.back();
            for (const Raster*& raster : halves) {
                if (!raster->empty()) raster = &halved_.emplace_back(averaged_down(*raster, 2));
            }
            levels_.push_back(halves);
        }
    }
    Layers(const Layers&) = delete;
    Layers& operator=(const Layers&) = delete;
    ~Layers() = default;

    /// Where a place lies among the cells of one level.
    struct Reading {
        const std::array<const Raster*, count>& rasters;
        std::array<std::size_t, 4> cells;
        float across, down, cell_m;

        [[nodiscard]] float operator[](std::size_t layer) const {
            if (rasters[layer]->empty()) return 0;
            const float* values = rasters[layer]->values.data();
            return mix(mix(values[cells[0]], values[cells[1]], across),
                       mix(values[cells[2]], values[cells[3]], across), down);
        }
        /// The rise for each metre east and north, which is constant across a cell.
        [[nodiscard]] std::array<float, 2> slope(std::size_t layer) const {
            const float* values = rasters[layer]->values.data();
            return {
                mix(values[cells[1]] - values[cells[0]], values[cells[3]] - values[cells[2]], down) / cell_m,
                mix(values[cells[0]] - values[cells[2]], values[cells[1]] - values[cells[3]], across) /
                    cell_m};
        }
    };

    /// From the coarsest level whose cells are no larger than `spacing_m`, or else the finest.
    [[nodiscard]] Reading at(float east_m, float north_m, float spacing_m) const {
        std::size_t level = 0;
        while (level + 1 < levels_.size() && levels_[level + 1][0]->grid.cell_m <= spacing_m) ++level;
        const PlaneGrid& grid = levels_[level][0]->grid;
        const float cell_m = to_float(grid.cell_m), per_m = 1 / cell_m;
        const float x = std::clamp((east_m - to_float(grid.north_west.east_m)) * per_m - 0.5F, 0.0F,
                                   to_float(grid.columns - 1));
        const float y = std::clamp((to_float(grid.north_west.north_m) - north_m) * per_m - 0.5F, 0.0F,
                                   to_float(grid.rows - 1));
        const int left = to_int(x), top = to_int(y);
        const int right = std::min(left + 1, grid.columns - 1), bottom = std::min(top + 1, grid.rows - 1);
        return {levels_[level],
                {grid.index_of(left, top), grid.index_of(right, top), grid.index_of(left, bottom),
                 grid.index_of(right, bottom)},
                x - to_float(left),
                y - to_float(top),
                cell_m};
    }

private:
    std::deque<Raster> halved_;
    std::vector<std::array<const Raster*, count>> levels_;
};

}  // namespace terrella
