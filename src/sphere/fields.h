#pragma once

#include <span>

#include "base/numbers.h"
#include "base/parallel.h"
#include "sphere/grid.h"

namespace terrella {

/// The field of `value(cell)`, made on all cores.
template <class Value>
Field make_field(const Mesh& mesh, const Value& value) {
    Field field(mesh.size());
    parallel_each(mesh.size(), [&](std::size_t cell) { field[cell] = value(cell); });
    return field;
}

/// The field of `source.at(centres)`, such as a noise.
template <class Source>
Field make_field_by_patch(const Grid& grid, const Source& source) {
    Field field(grid.size());
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const Field values = source.at(centres);
        std::copy(values.begin(), values.end(), &field[first]);
    });
    return field;
}

inline float neighbour_mean(const Mesh& mesh, const Field& field, std::size_t cell) {
    float sum = 0;
    for (const Cell neighbour : mesh.neighbours[cell]) sum += field[neighbour];
    return sum / 8;
}

/// The mean round a cell, which spreads a field equally in all directions even where cells are skewed.
class RoundMean {
public:
    RoundMean(const Mesh& mesh, std::size_t cell)
        : cell_(cell),
          ring_(mesh.neighbours[cell]),
          own_weight_(0.8F / square(mesh.cell_size)),
          total_(own_weight_) {
        for (std::size_t side = 0; side < 8; ++side) {
            const Vec3f step = mesh.centres[ring_[side]] - mesh.centres[cell];
            weights_[side] = ring_[side] == cell ? 0 : 1 / dot(step, step);
            total_ += weights_[side];
        }
    }

    [[nodiscard]] float of(const Field& field) const {
        float sum = own_weight_ * field[cell_];
        for (std::size_t side = 0; side < 8; ++side) sum += weights_[side] * field[ring_[side]];
        return sum / total_;
    }

private:
    std::size_t cell_;
    const std::array<Cell, 8>& ring_;
    std::array<float, 8> weights_{};
    float own_weight_, total_;
};

/// The rise for each unit of distance, from the field's values round the ring of neighbours.
Vec3f gradient(const Mesh& mesh, const Field& field, std::size_t cell);

/// Each pass replaces a cell by the mean of itself and its neighbours.
Field smoothed(const Mesh& mesh, Field field, int passes);

/// Carries a field between grids: by exact means to a coarser one, by interpolation to a finer.
Field resampled(const Field& field, const Grid& from, const Grid& to);

/// The field without features smaller than a few cells of the grid `nside`.
Field blurred(const Grid& grid, const Field& field, int nside);

/// The level that `fraction` of the values lie above, as near as ties allow. Cells have equal
/// areas, so this is the area-weighted percentile.
float level_exceeded_by(std::span<const float> values, double fraction);

}  // namespace terrella
