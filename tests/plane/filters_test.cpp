#include "plane/filters.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace terrella::test {
namespace {

TEST(Filters, ResamplingKeepsAParabola) {
    const auto height_m = [](EastNorth place) { return 0.01 * square(place.east_m) + 0.3 * place.north_m; };
    const PlaneGrid coarse = PlaneGrid::square_round({}, 20, 10);
    const PlaneGrid fine = PlaneGrid::square_round({3, -7}, 40, 3);
    const Raster result =
        resampled(make_raster(coarse, [&](int x, int y) { return height_m(coarse.centre_of(x, y)); }), fine);
    for (int step = 0; step < 40; ++step)
        EXPECT_NEAR(result(step, 39 - step), height_m(fine.centre_of(step, 39 - step)), 1e-4);
}

TEST(Filters, ABlurredStepIsTheErrorFunction) {
    const PlaneGrid grid = PlaneGrid::square_round({}, 400, 2);
    const Raster step = make_raster(grid, [](int, int row) { return row < 200 ? 1 : 0; });
    for (const double sigma_m : {6.0, 11.0, 70.0}) {
        const Raster soft = blurred(step, sigma_m);
        for (int row = 0; row < 400; ++row) {
            const double north_m = grid.centre_of(7, row).north_m;
            ASSERT_NEAR(soft(7, row), 0.5 * std::erfc(-north_m / sigma_m / std::sqrt(2)), 0.006) << sigma_m;
        }
    }
}

TEST(Filters, DistancesAreThoseOfASearchOfEveryCell) {
    const PlaneGrid grid{41, 29, 2, {}};
    const Raster mask =
        make_raster(grid, [&](int x, int y) { return Key(grid.index_of(x, y)).unit() < 0.01F; });
    const Raster found_m = distance_m(mask, 15);
    for_each_cell(grid, [&](int column, int row) {
        double least_m = 15;
        for (int y = 0; y < grid.rows; ++y) {
            for (int x = 0; x < grid.columns; ++x) {
                if (mask(x, y) > 0) least_m = std::min(least_m, 2 * std::hypot(x - column, y - row));
            }
        }
        EXPECT_NEAR(found_m(column, row), least_m, 1e-5);
    });
    EXPECT_EQ(distance_m(Raster(grid), 15), Raster(grid, 15));
}

}  // namespace
}  // namespace terrella::test
