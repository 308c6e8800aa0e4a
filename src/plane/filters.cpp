#include "plane/filters.h"

#include <numeric>
#include <span>

namespace terrella {
namespace {

/// A wider Gaussian is applied on a coarser grid.
constexpr double widest_sigma_cells = 5;

std::vector<float> gaussian_weights(double sigma_cells) {
    const int radius = to_int(std::ceil(3.2 * sigma_cells));
    std::vector<float> weights;
    for (int step = -radius; step <= radius; ++step)
        weights.push_back(to_float(std::exp(-0.5 * square(step / sigma_cells))));
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
    for (float& weight : weights) weight /= sum;
    return weights;
}

void add_scaled(const float* values, float weight, std::span<float> sums) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * values[i];
}

Raster convolved(const Raster& raster, const std::vector<float>& weights) {
    const PlaneGrid& grid = raster.grid;
    const std::size_t columns = to_size(grid.columns), radius = weights.size() / 2;
    Raster result(grid);
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        std::vector<float> padded;
        for (std::size_t row = top; row < bottom; ++row) {
            padded.assign(columns + 2 * radius, 0);
            const std::span line = std::span(padded).subspan(radius, columns);
            for (std::size_t tap = 0; tap < weights.size(); ++tap) {
                const int from = std::clamp(to_int(row + tap) - to_int(radius), 0, grid.rows - 1);
                add_scaled(&raster.values[grid.index_of(0, from)], weights[tap], line);
            }
            std::fill_n(padded.begin(), radius, line.front());
            std::fill_n(padded.rbegin(), radius, line.back());
            for (std::size_t tap = 0; tap < weights.size(); ++tap)
                add_scaled(&padded[tap], weights[tap],
                           std::span(result.values).subspan(row * columns, columns));
        }
    });
    return result;
}

/// In cells, along each column.
Raster column_distances(const Raster& mask, float far) {
    const PlaneGrid& grid = mask.grid;
    Raster cells(grid);
    parallel_runs(to_size(grid.columns), 512, [&](std::size_t begin, std::size_t end) {
        for (int row = 0; row < grid.rows; ++row) {
            for (int column = to_int(begin); column < to_int(end); ++column) {
                const float above = row > 0 ? std::min(cells(column, row - 1) + 1, far) : far;
                cells(column, row) = mask(column, row) > 0 ? 0 : above;
            }
        }
        for (int row = grid.rows - 2; row >= 0; --row) {
            for (int column = to_int(begin); column < to_int(end); ++column)
                cells(column, row) = std::min(cells(column, row), cells(column, row + 1) + 1);
        }
    });
    return cells;
}

/// Of squared distance along a row, from the nearest positive cell of one column.
struct Parabola {
    double column, least, lowest_from;
};

void find_lower_envelope(std::span<const float> column_cells, float far, std::vector<Parabola>& envelope) {
    envelope.clear();
    for (std::size_t column = 0; column < column_cells.size(); ++column) {
        if (column_cells[column] >= far) continue;
        Parabola next{to_double(column), square(to_double(column_cells[column])), -HUGE_VAL};
        for (; !envelope.empty(); envelope.pop_back()) {
            const Parabola& last = envelope.back();
            next.lowest_from =
                ((next.least - last.least) / (next.column - last.column) + next.column + last.column) / 2;
            if (next.lowest_from > last.lowest_from) break;
        }
        envelope.push_back(next);
    }
}

}  // namespace

Raster averaged_down(const Raster& raster, int times) {
    return make_raster(raster.grid.coarser(times), [&](int column, int row) {
        double sum = 0;
        for (int y = row * times; y < (row + 1) * times; ++y) {
            for (int x = column * times; x < (column + 1) * times; ++x) sum += raster.clamped(x, y);
        }
        return sum / square(times);
    });
}

Raster resampled(const Raster& raster, const PlaneGrid& onto) {
    if (raster.grid == onto) return raster;
    const int times = to_int(onto.cell_m / raster.grid.cell_m + 1e-6);
    if (times > 1) return resampled(averaged_down(raster, times), onto);
    return make_raster(onto,
                       [&](int column, int row) { return raster.bicubic(onto.centre_of(column, row)); });
}

Raster blurred(const Raster& raster, double sigma_m) {
    const PlaneGrid& grid = raster.grid;
    const double sigma_cells = sigma_m / grid.cell_m;
    if (sigma_cells < 0.1) return raster;
    if (sigma_cells <= widest_sigma_cells) return convolved(raster, gaussian_weights(sigma_cells));
    const int times = to_int(2 * sigma_cells / widest_sigma_cells);
    // Averaging down and interpolating up have a variance of their own.
    const Raster coarse = convolved(averaged_down(raster, times),
                                    gaussian_weights(std::sqrt(square(sigma_cells / times) - 0.25)));
    return make_raster(grid,
                       [&](int column, int row) { return coarse.bilinear(grid.centre_of(column, row)); });
}

Raster distance_m(const Raster& mask, float far_m) {
    const PlaneGrid& grid = mask.grid;
    const float far = to_float(far_m / grid.cell_m);
    Raster distance = column_distances(mask, far);
    parallel_runs(to_size(grid.rows), 16, [&](std::size_t top, std::size_t bottom) {
        std::vector<Parabola> envelope;
        for (std::size_t row = top; row < bottom; ++row) {
            const std::span line =
                std::span(distance.values).subspan(grid.index_of(0, to_int(row)), to_size(grid.columns));
            find_lower_envelope(line, far, envelope);
            std::ranges::fill(line, far_m);
            for (std::size_t column = 0, at = 0; column < line.size() && !envelope.empty(); ++column) {
                while (at + 1 < envelope.size() && envelope[at + 1].lowest_from < to_double(column)) ++at;
                const double squared = square(to_double(column) - envelope[at].column) + envelope[at].least;
                line[column] = std::min(to_float(grid.cell_m * std::sqrt(squared)), far_m);
            }
        }
    });
    return distance;
}

}  // namespace terrella
