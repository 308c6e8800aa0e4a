// Voids are solved on a pyramid from the top down. Each level starts from the one above, and corrects only
// the cells near known ones, so that the work grows with the voids' outlines rather than their area.
#include "plane/fill.h"

#include <numeric>

namespace terrella {
namespace {

constexpr int block_cells = 8;
constexpr int iterations = 32;

struct Cell {
    int column, row;
};

/// At the corner between four cells, from the plane that best fits the known ones round it.
float fitted_at_corner(const Raster& raster, Cell south_east) {
    double weights = 0, x = 0, y = 0, z = 0, xx = 0, xy = 0, yy = 0, xz = 0, yz = 0;
    for (int row = std::max(south_east.row - 3, 0); row < std::min(south_east.row + 3, raster.grid.rows);
         ++row) {
        for (int column = std::max(south_east.column - 3, 0);
             column < std::min(south_east.column + 3, raster.grid.columns); ++column) {
            const double right = column - south_east.column + 0.5, down = row - south_east.row + 0.5;
            const double value = raster(column, row), weight = 1 / square(1 + square(right) + square(down));
            if (std::isnan(value)) continue;
            weights += weight;
            x += weight * right, y += weight * down, z += weight * value;
            xx += weight * right * right, xy += weight * right * down, yy += weight * down * down;
            xz += weight * right * value, yz += weight * down * value;
        }
    }
    // The small addition keeps a single line of cells level from side to side.
    xx += 1e-4 * weights - x * x / weights, yy += 1e-4 * weights - y * y / weights;
    xy -= x * y / weights, xz -= x * z / weights, yz -= y * z / weights;
    return to_float((z - (x * (xz * yy - yz * xy) + y * (yz * xx - xz * xy)) / (xx * yy - xy * xy)) /
                    weights);
}

/// A coarse cell is known if any part of it is. Were the known ground to shrink instead, each level would
/// start from heights that lie well inside its edge, and leave a crease there.
Raster halved(const Raster& raster) {
    return make_raster(raster.grid.coarser(2), [&](int column, int row) {
        float sum = 0;
        int known = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const int x = 2 * column + corner % 2, y = 2 * row + corner / 2;
            if (x >= raster.grid.columns || y >= raster.grid.rows || std::isnan(raster(x, y))) continue;
            sum += raster(x, y);
            ++known;
        }
        return known == 4   ? sum / 4
               : known == 0 ? NAN
                            : fitted_at_corner(raster, {2 * column + 1, 2 * row + 1});
    });
}

std::vector<Cell> voids_near_known(const Raster& raster) {
    const Raster known = make_raster(raster.grid.coarser(block_cells), [&](int column, int row) {
        for (int i = 0; i < square(block_cells); ++i) {
            if (!std::isnan(raster.clamped(column * block_cells + i % block_cells,
                                           row * block_cells + i / block_cells)))
                return 1;
        }
        return 0;
    });
    const Raster near = make_raster(known.grid, [&](int column, int row) {
        float sum = 0;
        for (int i = 0; i < 9; ++i) sum += known.clamped(column - 1 + i % 3, row - 1 + i / 3);
        return sum;
    });
    std::vector<Cell> cells;
    for (int row = 0; row < raster.grid.rows; ++row) {
        for (int column = 0; column < raster.grid.columns; ++column) {
            if (std::isnan(raster(column, row)) && near(column / block_cells, row / block_cells) > 0)
                cells.push_back({column, row});
        }
    }
    return cells;
}

/// The force on a cell of a stiff sheet: ∇⁴ less `tension` times ∇².
float force_on(const Raster& sheet, Cell cell, float tension) {
    const auto [x, y] = cell;
    const PlaneGrid& grid = sheet.grid;
    if (x >= 2 && y >= 2 && x < grid.columns - 2 && y < grid.rows - 2) {
        const auto rise = [&, own = sheet(x, y)](int right, int down) {
            return sheet(cell.column + right, cell.row + down) - own;
        };
        return rise(2, 0) + rise(-2, 0) + rise(0, 2) + rise(0, -2) +
               2 * (rise(1, 1) + rise(1, -1) + rise(-1, 1) + rise(-1, -1)) -
               (8 + tension) * (rise(1, 0) + rise(-1, 0) + rise(0, 1) + rise(0, -1));
    }
    const auto laplacian = [&](const auto& value, int column, int row) {
        const float own = value(column, row);
        return value(std::max(column - 1, 0), row) - own +
               (value(std::min(column + 1, grid.columns - 1), row) - own) +
               (value(column, std::max(row - 1, 0)) - own) +
               (value(column, std::min(row + 1, grid.rows - 1)) - own);
    };
    const auto curvature = [&](int column, int row) { return laplacian(sheet, column, row); };
    return laplacian(curvature, x, y) - tension * curvature(x, y);
}

/// The same for any number of threads.
template <class Term>
double sum_of(std::size_t count, const Term& term) {
    constexpr std::size_t run = 8192;
    std::vector<double> sums(divide_up(count, run));
    parallel_runs(count, run, [&](std::size_t begin, std::size_t end) {
        double sum = 0;
        for (std::size_t i = begin; i < end; ++i) sum += term(i);
        sums[begin / run] = sum;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// By conjugate gradients.
void relax(Raster& sheet, const std::vector<Cell>& cells, float tension) {
    Raster search(sheet.grid);
    const auto at = [&](Raster& raster, std::size_t i) -> float& {
        return raster(cells[i].column, cells[i].row);
    };
    std::vector<float> residual(cells.size()), response(cells.size());
    double error = sum_of(cells.size(), [&](std::size_t i) {
        at(search, i) = residual[i] = -force_on(sheet, cells[i], tension);
        return square(to_double(residual[i]));
    });
    for (int iteration = 0; iteration < iterations && error > 1e-20; ++iteration) {
        const double stiffness = sum_of(cells.size(), [&](std::size_t i) {
            response[i] = force_on(search, cells[i], tension);
            return to_double(response[i]) * at(search, i);
        });
        if (!(stiffness > 0)) return;
        const float step = to_float(error / stiffness);
        const double next_error = sum_of(cells.size(), [&](std::size_t i) {
            at(sheet, i) += step * at(search, i);
            residual[i] -= step * response[i];
            return square(to_double(residual[i]));
        });
        const float kept = to_float(next_error / error);
        parallel_each(cells.size(),
                      [&](std::size_t i) { at(search, i) = residual[i] + kept * at(search, i); });
        error = next_error;
    }
}

}  // namespace

std::size_t count_voids(const Raster& raster) {
    return to_size(std::ranges::count_if(raster.values, [](float value) { return std::isnan(value); }));
}

void fill_voids(Raster& raster, double stiff_cells) {
    const std::size_t voids = count_voids(raster);
    if (voids == 0 || voids == raster.values.size()) return;
    const std::vector<Cell> cells = voids_near_known(raster);
    Raster coarse = halved(raster);

    fill_voids(coarse, stiff_cells / 2);
    for_each_cell(raster.grid, [&](int column, int row) {
        if (std::isnan(raster(column, row)))
            raster(column, row) = coarse.bicubic(raster.grid.centre_of(column, row));
    });
    relax(raster, cells, to_float(std::min(1 / square(stiff_cells), 100.0)));
}

}  // namespace terrella
