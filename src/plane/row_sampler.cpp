#include "plane/row_sampler.h"

namespace terrella {

RowSampler::Taps RowSampler::taps_at(double at, int count) {
    at = std::clamp(at, 0.0, count - 1.0);
    const int index = to_int(at);
    const float t = to_float(at - index), s = 1 - t;
    return {index,
            {s * s * s / 6, 2 / 3.0F - t * t * (1 - t / 2), 2 / 3.0F - s * s * (1 - s / 2), t * t * t / 6}};
}

RowSampler::RowSampler(const Raster& raster, const PlaneGrid& onto) : raster_(&raster), onto_(onto) {
    if (raster.grid == onto) return;
    for (int column = 0; column < onto.columns; ++column)
        columns_.push_back(taps_at(raster.grid.column_at(onto.centre_of(column, 0)), raster.grid.columns));
}

void RowSampler::read(int row, std::span<float> values) const {
    const PlaneGrid& grid = raster_->grid;
    if (grid == onto_) {
        std::copy_n(&raster_->values[grid.index_of(0, row)], values.size(), values.begin());
        return;
    }
    // Sums are of differences from one tap, so that level ground stays exactly level.
    const auto blend = [](const std::array<float, 4>& weights, float a, float b, float c, float d) {
        return b + (weights[0] * (a - b) + weights[2] * (c - b) + weights[3] * (d - b));
    };
    const Taps down = taps_at(grid.row_at(onto_.centre_of(0, row)), grid.rows);
    std::array<const float*, 4> rows{};
    for (int step = -1; const float*& start : rows)
        start = &raster_->values[grid.index_of(0, std::clamp(down.index + step++, 0, grid.rows - 1))];

    std::vector<float> padded(to_size(grid.columns + 3));
    const std::size_t first = to_size(std::max(columns_.front().index - 1, 0));
    const std::size_t end = to_size(std::min(columns_.back().index + 3, grid.columns));
    for (std::size_t i = first; i < end; ++i)
        padded[i + 1] = blend(down.weights, rows[0][i], rows[1][i], rows[2][i], rows[3][i]);
    padded.front() = padded[1];
    std::fill_n(padded.rbegin(), 2, padded[to_size(grid.columns)]);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float* near = &padded[to_size(columns_[i].index)];
        values[i] = blend(columns_[i].weights, near[0], near[1], near[2], near[3]);
    }
}

Raster enlarged(const Raster& raster, const PlaneGrid& onto) {
    const RowSampler sampler(raster, onto);
    Raster result(onto);
    const std::size_t columns = to_size(onto.columns);
    parallel_runs(to_size(onto.rows), 16, [&](std::size_t top, std::size_t bottom) {
        for (std::size_t row = top; row < bottom; ++row)
            sampler.read(to_int(row), std::span(result.values).subspan(row * columns, columns));
    });
    return result;
}

}  // namespace terrella
