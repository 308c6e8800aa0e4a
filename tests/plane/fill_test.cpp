#include "plane/fill.h"

#include <gtest/gtest.h>

#include "plane/figure.h"

namespace terrella::test {
namespace {

TEST(Fill, AHoleInAPlaneIsThePlane) {
    const PlaneGrid grid{201, 150, 2, {}};
    const auto plane_m = [](int x, int y) { return 0.3F * to_float(x) - 0.2F * to_float(y); };
    Raster raster = make_raster(
        grid, [&](int x, int y) { return std::hypot(x - 93, y - 70) < 45 ? NAN : plane_m(x, y); });
    fill_voids(raster);
    for_each_cell(grid, [&](int x, int y) { ASSERT_NEAR(raster(x, y), plane_m(x, y), 0.05); });
}

TEST(Fill, OneKnownCellFillsAll) {
    Raster raster({37, 90, 1, {}}, NAN);
    raster(36, 41) = 7;
    fill_voids(raster);
    for (const float value : raster.values) ASSERT_NEAR(value, 7, 1e-3);
}

TEST(Figure, CoversItsAreaLessItsHoleAndALineItsWidth) {
    const auto box = [](double half_m) {
        return std::vector<EastNorth>{
            {-half_m, -half_m}, {half_m, -half_m}, {half_m, half_m}, {-half_m, half_m}, {-half_m, -half_m}};
    };
    const auto cells_under = [](const Figure& figure, double reach_m) {
        Raster cover(PlaneGrid::square_round({}, 200, 1));
        figure.draw(reach_m, 0, cover);
        return to_double(std::ranges::count(cover.values, 1.0F));
    };
    const Figure frame{{box(40), box(10)}, true};
    EXPECT_EQ(cells_under(frame, 0), 80 * 80 - 20 * 20);
    EXPECT_TRUE(frame.holds({20, 3}));
    EXPECT_FALSE(frame.holds({2, 3}));
    EXPECT_NEAR(cells_under({{{{-60, -45}, {60, 45}}}}, 5), 150 * 10 + pi * 25, 20);
    EXPECT_EQ(cells_under({{{{-500, 0}, {500, 0}}}}, 3), 200 * 6);
}

}  // namespace
}  // namespace terrella::test
