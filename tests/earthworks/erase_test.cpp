#include "earthworks/erase.h"

#include "earthworks/shaping.h"
#include "grounds.h"
#include "support/support.h"

namespace terrella::test {
namespace {

/// A rough slope.
Raster natural_m() {
    Raster height_m = plane_noise(PlaneGrid::square_round({}, 400, 2), Key(1), 12, 0);
    for_each_cell(height_m.grid,
                  [&](int x, int y) { height_m(x, y) = 0.2F * (height_m(x, y) + to_float(y)); });
    return height_m;
}

void level(EastNorth centre, EastNorth half, Raster& height_m) {
    const float level_m = height_m.bilinear(centre);
    for_each_cell(height_m.grid, [&](int x, int y) {
        const EastNorth step = height_m.grid.centre_of(x, y) - centre;
        if (std::abs(step.east_m) < half.east_m && std::abs(step.north_m) < half.north_m)
            height_m(x, y) = level_m;
    });
}

/// The mean step between neighbours along a row, which the slope does not add to.
double roughness_m(const Raster& height_m, EastNorth centre, int cells) {
    const int left = to_int(height_m.grid.column_at(centre)) - cells / 2,
              row = to_int(height_m.grid.row_at(centre));
    double sum_m = 0;
    for (int column = left; column < left + cells; ++column)
        sum_m += std::abs(height_m(column + 1, row) - height_m(column, row));
    return sum_m / cells;
}

Erasure road() {
    Erasure erasure;
    erasure.traces.push_back({{{{{-500, 0}, {500, 0}}}}, 12});
    return erasure;
}

TEST(Erase, ARoadBecomesAsSteepAndAsRoughAsItsHillside) {
    const Raster before_m = natural_m();
    Raster height_m = before_m;
    level({}, {500, 6}, height_m);
    erase_traces(road(), {}, Key(1), height_m);
    EXPECT_NEAR(roughness_m(height_m, {}, 380) / roughness_m(before_m, {}, 380), 1, 0.25);
    double fall_m = 0;
    for (int column = 0; column < 400; ++column)
        fall_m += (height_m(column, 202) - height_m(column, 197)) / 400;
    EXPECT_NEAR(fall_m, 1, 0.15);
    for (int column = 0; column < 400; ++column) ASSERT_EQ(height_m(column, 192), before_m(column, 192));
}

TEST(Erase, TakesOnlyPadsOfTheRightSizeThatTouchATrace) {
    Raster height_m = natural_m();
    const EastNorth touching{-330, 30}, small{-250, -22}, apart{-330, -150}, huge{150, 150}, lake{-200, 40};
    level(touching, {20, 24}, height_m);
    level(small, {9, 12}, height_m);
    level(apart, {20, 24}, height_m);
    level(huge, {200, 144}, height_m);
    level(lake, {20, 34}, height_m);
    erase_traces(road(), {lake_round(lake, 0, height_m)}, Key(1), height_m);
    EXPECT_GT(roughness_m(height_m, touching, 10), 0.05);
    for (const EastNorth kept : {small, apart, huge, lake, EastNorth{-200, 10}})
        EXPECT_EQ(roughness_m(height_m, kept, 4), 0) << kept.east_m;
}

TEST(Erase, SmoothingKeepsATownsHillAndADonorRoughensIt) {
    const auto hill_m = [](EastNorth place) { return 30 * std::exp(-dot(place, place) / square(150.0)); };
    Raster height_m = ground_of(400, 2, [&](EastNorth place) { return 2 * std::round(hill_m(place) / 2); });
    Erasure town;
    town.traces.push_back({{{{{-350, -350}, {350, -350}, {350, 350}, {-350, 350}, {-350, -350}}}, true}});
    town.smooth_m = 10;
    town.donor_m = natural_m();
    erase_traces(town, {}, Key(1), height_m);
    for (int step = 0; step < 400; ++step)
        ASSERT_NEAR(height_m(step, step), hill_m(height_m.grid.centre_of(step, step)), 1.5);
    EXPECT_NEAR(roughness_m(height_m, {0, 300}, 300) / roughness_m(town.donor_m, {}, 300), 1, 0.2);
}

}  // namespace
}  // namespace terrella::test
