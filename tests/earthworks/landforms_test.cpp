#include "earthworks/apron.h"
#include "earthworks/cone.h"
#include "earthworks/fissure.h"
#include "earthworks/lava_lake.h"
#include "grounds.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using testing::HasSubstr;

TEST(Pit, HasCliffsOverTalusAndIsNoDisc) {
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        Raster height_m = plain_at_100_m(600, 2).height_m;
        const PitRim rim = dig_pit({.radius_m = 300, .depth_m = 120}, {}, Key(seed), height_m);
        EXPECT_NEAR(rim.radius_m.mean(), 300, 6);
        EXPECT_GT(rim.reach_m(), 1.2 * std::ranges::min(rim.radius_m.values));
        EXPECT_NEAR(std::ranges::min(height_m.values), -20, 3);
        EXPECT_EQ(std::ranges::max(height_m.values), 100);

        const auto slopes_deg = [&](double from_m, double to_m) {
            return make_ring(90, [&](double angle) {
                const double reach_m = rim.radius_m.at(angle);
                return slope_deg(height_m, towards(angle) * (reach_m - from_m),
                                 towards(angle) * (reach_m - to_m));
            });
        };
        EXPECT_GT(slopes_deg(2, 10).mean(), 65);
        EXPECT_NEAR(slopes_deg(35, 60).mean(), 28, 7);
    }
}

TEST(Pit, IsRefusedOverTheEdge) {
    Raster height_m = plain_at_100_m(100, 10).height_m;
    EXPECT_THAT(error_of([&] {
                    dig_pit({.radius_m = 200}, {400, 0}, Key(1), height_m);
                }),
                HasSubstr("does not fit"));
}

/// A funnel, 100 m deep and 200 m in radius, in a plain.
SiteGround funnel() {
    SiteGround ground;
    ground.height_m = ground_of(300, 2, [](EastNorth place) { return std::min(length(place) / 2, 100.0); });
    return ground;
}

TEST(LavaLake, CoversItsShareOfTheFloorOrStandsAtItsLevel) {
    SiteGround ground = funnel();
    const PitRim rim = find_rim(ground.height_m, {}, 180);
    EXPECT_NEAR(rim.radius_m.mean(), 200, 4);
    // The floor ends 20 m up, so a quarter of it lies below 10 m.
    EXPECT_NEAR(flood_pit(rim, {.share = 0.25}, ground), 10, 0.8);

    ground = funnel();
    EXPECT_EQ(flood_pit(rim, {.level_m = 50}, ground), 50);
    const auto wet = std::ranges::count_if(ground.lava_lake.values, [](float share) { return share > 0; });
    EXPECT_NEAR(4 * to_double(wet), pi * 100 * 100, 200);
    EXPECT_EQ(std::ranges::count(ground.height_m.values, 50.0F), wet);

    ground = funnel();
    EXPECT_THAT(error_of([&] { flood_pit(rim, {.level_m = 101}, ground); }), HasSubstr("spill"));
    EXPECT_THAT(error_of([&] { flood_pit(rim, {.level_m = -1}, ground); }), HasSubstr("dry"));
}

TEST(Cone, StandsAtTheAngleOfReposeRoundACrater) {
    SiteGround ground = plain_at_100_m(300, 2);
    build_cone({.radius_m = 200}, {}, true, Key(4), ground);
    const Raster& height_m = ground.height_m;
    const Ring flank_deg = make_ring(
        36, [&](double angle) { return slope_deg(height_m, towards(angle) * 90, towards(angle) * 150); });
    EXPECT_NEAR(flank_deg.mean(), 29, 4);
    const Ring rim_m = make_ring(36, [&](double angle) { return height_m.bilinear(towards(angle) * 72); });
    EXPECT_NEAR(rim_m.mean(), 160, 6);
    EXPECT_LT(height_m.bilinear(ground.cones.at(0).throat), std::ranges::min(rim_m.values) - 10);
    EXPECT_EQ(height_m(0, 150), 100);
}

TEST(Fissure, BreaksIntoSegmentsThatStepToOneSide) {
    const std::vector<EastNorth> trace{{-500, 0}, {500, 0}};
    const std::vector<FissureSegment> segments = broken_into_segments(trace);
    ASSERT_EQ(segments.size(), 4U);
    for (std::size_t i = 1; i < segments.size(); ++i) {
        const EastNorth step = segments[i].from - segments[i - 1].to;
        EXPECT_GT(step.north_m * (segments[0].from.north_m > 0 ? 1 : -1), 10);
        EXPECT_LT(std::abs(step.east_m), 40);
    }
    SiteGround ground = plain_at_100_m(600, 2);
    open_fissure(trace, {}, true, Key(1), ground);
    EXPECT_LT(std::ranges::min(ground.height_m.values), 96);
    EXPECT_GT(std::ranges::max(ground.height_m.values), 102);
}

TEST(Apron, LevelsOffBeyondASlopingSiteWithNoCrease) {
    const Raster site_m = ground_of(200, 5, [](EastNorth place) { return 0.3 * place.east_m; });
    const Raster apron_m = apron_round(site_m, Raster(PlaneGrid::square_round({}, 300, 20), NAN), Key(1));
    EXPECT_NEAR(apron_m.bilinear({250, 100}), 75, 0.01);
    for (int column = 100; column < 200; ++column) {
        ASSERT_NEAR(apron_m.gradient(column + 1, 150).east_m, apron_m.gradient(column, 150).east_m, 0.05)
            << column;
    }
    EXPECT_LT(slope_deg(apron_m, {2500, 0}, {2900, 0}), 8);
}

TEST(Landforms, AreRepeatable) {
    expect_repeatable([] {
        SiteGround ground = plain_at_100_m(160, 5);
        open_fissure(std::vector<EastNorth>{{-200, -250}, {200, -200}}, {.cones = 2}, true, Key(1), ground);
        flood_pit(dig_pit({.radius_m = 150}, {0, 100}, Key(2), ground.height_m), {.share = 0.5}, ground);
        return bytes_of(
            apron_round(ground.height_m, Raster(PlaneGrid::square_round({}, 256, 10), NAN), Key(3)).values);
    });
}

}  // namespace
}  // namespace terrella::test
