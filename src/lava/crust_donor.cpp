#include "lava/crust_donor.h"

#include "lava/lattice.h"
#include "plane/filters.h"

namespace terrella {
namespace {

/// Voids take no part, and stay voids.
Raster blurred_between_voids(const Raster& raster, double sigma_m) {
    const PlaneGrid& grid = raster.grid;
    const auto sum_of = [&](const auto& value_of) {
        return blurred(make_raster(grid,
                                   [&](int column, int row) {
                                       return std::isnan(raster(column, row)) ? 0
                                                                              : value_of(raster(column, row));
                                   }),
                       sigma_m);
    };
    const Raster values = sum_of([](float value) { return value; }),
                 weights = sum_of([](float) { return 1.0F; });
    return make_raster(grid, [&](int column, int row) {
        return std::isnan(raster(column, row)) ? NAN : values(column, row) / weights(column, row);
    });
}

/// Of those that are not NaN, or 0 if there are none.
template <class ValueOf>
double mean_over(const PlaneGrid& grid, const ValueOf& value_of) {
    double sum = 0, count = 0;
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const double value = value_of(column, row);
            if (std::isnan(value)) continue;
            sum += value;
            ++count;
        }
    }
    return sum / std::max(count, 1.0);
}

}  // namespace

CrustDonor::CrustDonor(Raster own_relief_m, EastNorth own_downstream)
    : relief_m(std::move(own_relief_m)), downstream(own_downstream) {
    const PlaneGrid& grid = relief_m.grid;
    const Raster voids =
        make_raster(grid, [&](int column, int row) { return std::isnan(relief_m(column, row)); });
    const Raster to_void_m = distance_m(voids, to_float(grid.columns * grid.cell_m));
    const int stride = 1 + to_int(std::sqrt(to_double(grid.size())) / 128);
    for (int row = 0; row < grid.rows; row += stride) {
        for (int column = 0; column < grid.columns; column += stride) {
            const EastNorth place = grid.centre_of(column, row);
            const float clear_m = std::min(to_void_m(column, row), to_float(grid.inset_m(place)));
            if (clear_m > 0) centres.push_back({place, clear_m});
        }
    }
    std::ranges::stable_sort(centres, std::greater<>(), &Centre::clear_m);
    std::ranges::replace_if(
        relief_m.values, [](float value_m) { return std::isnan(value_m); }, 0.0F);
}

CrustDonor crust_donor_of(const Raster& heights_m, double detrend_m, double cell_m,
                          std::optional<EastNorth> downstream) {
    const PlaneGrid& grid = heights_m.grid;
    const EastNorth gradient{
        mean_over(grid, [&](int column, int row) { return heights_m.gradient(column, row).east_m; }),
        mean_over(grid, [&](int column, int row) { return heights_m.gradient(column, row).north_m; })};
    Raster relief_m = make_raster(grid, [&](int column, int row) {
        return heights_m(column, row) - dot(gradient, grid.centre_of(column, row) - grid.north_west);
    });
    // Twice, since one pass leaves the curve of the ground behind.
    for (int pass = 0; pass < 2; ++pass) {
        const Raster broad_m = blurred_between_voids(relief_m, std::max(detrend_m / 4, grid.cell_m));
        for (std::size_t cell = 0; cell < grid.size(); ++cell) relief_m.values[cell] -= broad_m.values[cell];
    }
    const float most_m =
        1e-6F +
        3 * to_float(mean_over(grid, [&](int column, int row) { return std::abs(relief_m(column, row)); }));
    for (float& value_m : relief_m.values) value_m /= std::sqrt(1 + square(value_m / most_m));
    if (cell_m > grid.cell_m) relief_m = blurred_between_voids(relief_m, 0.4 * (cell_m - grid.cell_m));
    return {std::move(relief_m), downstream.value_or(direction_of(gradient * -1))};
}

}  // namespace terrella
