#include "coat/lake_crust.h"

#include "support/support.h"

namespace terrella::test {
namespace {

constexpr double radius_m = 200;

LakeCrust round_lake(std::uint64_t seed) {
    const PlaneGrid grid = PlaneGrid::square_round({}, 220, 2);
    return {make_raster(grid,
                        [&](int column, int row) { return length(grid.centre_of(column, row)) < radius_m; }),
            {.key = Key(seed)}};
}

TEST(LakeCrust, IsAsBrightFromAfarAsCloseUp) {
    const LakeCrust crust = round_lake(1);
    const auto mean_emission = [&](double footprint_m) {
        const PlaneGrid grid = PlaneGrid::square_round({}, to_int(240 / footprint_m), footprint_m);
        const Raster emission = make_raster(
            grid, [&](int x, int y) { return crust.at(grid.centre_of(x, y), footprint_m).emission; });
        double sum = 0;
        for (const float value : emission.values) sum += value;
        return sum / to_double(grid.size());
    };
    EXPECT_NEAR(mean_emission(2) / mean_emission(0.25), 1, 0.25);
}

TEST(LakeCrust, TheMarginGlowsInPartsAndTheLandNever) {
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        const LakeCrust crust = round_lake(seed);
        int glowing = 0;
        for (int degree = 0; degree < 360; ++degree) {
            const EastNorth outward{std::sin(radians(degree * 1.0)), std::cos(radians(degree * 1.0))};
            glowing += crust.at(outward * (radius_m - 0.8), 0.3).emission > 0.25F;
            EXPECT_EQ(crust.at(outward * (radius_m + 2), 0.3).emission, 0);
        }
        EXPECT_GT(glowing, 50);
        EXPECT_LT(glowing, 260);
    }
}

TEST(LakeCrust, SeamsAreVeryUnevenlySpaced) {
    const LakeCrust crust = round_lake(4);
    std::vector<int> gaps_cm;
    for (int north_m = -120; north_m <= 120; north_m += 20) {
        for (int east_cm = -14'000, last_cm = east_cm; east_cm < 14'000; east_cm += 5) {
            if (crust.at({east_cm / 100.0, to_double(north_m)}, 0.05).emission < 0.1F) continue;
            if (east_cm - last_cm > 100) gaps_cm.push_back(east_cm - last_cm);
            last_cm = east_cm;
        }
    }
    ASSERT_GT(gaps_cm.size(), 30U);
    std::ranges::sort(gaps_cm);
    // Across a honeycomb, this ratio is about 3.
    EXPECT_GT(gaps_cm[gaps_cm.size() * 9 / 10], 6 * gaps_cm[gaps_cm.size() / 10]);
}

}  // namespace
}  // namespace terrella::test
