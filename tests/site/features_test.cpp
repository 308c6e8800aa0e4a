#include "site/features.h"

#include "support/support.h"

namespace terrella {
namespace {

constexpr PlaneGrid grid{300, 300, 4, {-600, 600}};

TEST(Features, BlocksLieBelowACliffAndNowhereElse) {
    // A plain in the west, 100 m of talus at 27°, a cliff at 63°, and a plateau.
    const Raster height_m = make_raster(grid, [](int column, int row) {
        const double east_m = grid.centre_of(column, row).east_m;
        return 0.5 * std::clamp(east_m, 0.0, 100.0) + 2 * std::clamp(east_m - 100, 0.0, 60.0);
    });
    const FeatureOptions options;
    const std::vector<ScatteredBlock> blocks = place_features(height_m, {}, {}, options, 9.8, Key(1)).blocks;
    ASSERT_GT(blocks.size(), 300);
    for (const ScatteredBlock& block : blocks) {
        EXPECT_THAT(block.place.east_m, testing::AllOf(testing::Gt(0), testing::Lt(102)));
        EXPECT_THAT(block.size_m,
                    testing::AllOf(testing::Ge(options.least_block_m), testing::Le(options.largest_block_m)));
    }
    // The median of a power law of -2.2.
    EXPECT_NEAR(blocks[blocks.size() / 2].size_m, options.least_block_m * std::pow(2, 1 / 2.2), 0.1);
}

TEST(Features, FountainsPlayInTheLakeAndRiseHigherUnderWeakGravity) {
    constexpr EastNorth middle{100, -50};
    SiteGround ground;
    ground.lava_lake = make_raster(
        grid, [&](int column, int row) { return length(grid.centre_of(column, row) - middle) < 200; });
    ground.pits = {{{60, -50}, 300, 0, 100, 0}};
    const auto fountains_at = [&](double gravity_m_s2) {
        return place_features(Raster(grid), ground, {}, {}, gravity_m_s2, Key(1)).fountains;
    };
    const std::vector<Fountain> fountains = fountains_at(2);
    ASSERT_GE(fountains.size(), 2);
    for (const Fountain& fountain : fountains)
        EXPECT_LT(length(fountain.place - middle) + fountain.radius_m, 200);
    EXPECT_NEAR(fountains[0].height_m, 5 * fountains_at(10)[0].height_m, 1e-6);
}

}  // namespace
}  // namespace terrella
