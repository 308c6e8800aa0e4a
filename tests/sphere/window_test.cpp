#include "sphere/window.h"

#include "base/numbers.h"
#include "sphere/clip.h"
#include "support/support.h"

namespace terrella {
namespace {

constexpr double radius_m = 6e6;

Directions directions_of(const Window& window, Tile tile) {
    Directions directions;
    window.directions(tile, directions);
    return directions;
}

TEST(Window, KeepsDistanceAndBearingFromItsOrigin) {
    for (const double width_m : {200.0, 1.19e6, 1.21e6, 2e7}) {
        const Window window({{0, 0}, width_m}, 100, radius_m);
        const double half_deg = degrees(width_m / 2 / radius_m);
        EXPECT_LT(length(window.direction_at({100, 50}) - direction_of({0, half_deg})), 1e-15);
        EXPECT_LT(length(window.direction_at({50, 0}) - direction_of({half_deg, 0})), 1e-15);
        EXPECT_TRUE(window.cap().holds(window.direction_at({0.01, 0.01})));
    }
}

TEST(Window, HangsItsMeridianFromTheNorthPoleAndStandsItOnTheSouth) {
    EXPECT_NEAR(place_of(Window({{90, 40}, 1e5}, 10, radius_m).direction_at({5, 10})).lon_deg, 40, 1e-9);
    EXPECT_NEAR(place_of(Window({{-90, 40}, 1e5}, 10, radius_m).direction_at({5, 0})).lon_deg, 40, 1e-9);
}

TEST(Window, FindsTheSpotOfEachOfItsDirections) {
    for (const LatLon origin : {LatLon{90, 0}, {-90, 77}, {12, 180}, {-41.8, -45}}) {
        const Window window({origin, 1000, 250e3, -3e3}, 1000, radius_m);
        const Spot spot = window.spot_of(window.direction_at({12.5, 803.25}));
        EXPECT_NEAR(spot.x, 12.5, 1e-6);
        EXPECT_NEAR(spot.y, 803.25, 1e-6);
    }
}

TEST(Window, SharesItsSamplesBitForBit) {
    // Neither the spacing nor the offsets are exact in binary, and the longitudes differ by a turn.
    const Directions wide =
        directions_of(Window({{33, 180}, 1000 * 0.7, 1000 * 0.11, 0}, 2100, radius_m), {1230, 330, 60, 60});
    const Directions narrow = directions_of(
        Window({{33, -180}, 1000 * 0.02, 1000 * 0.18, 1000 * 0.23}, 60, radius_m), {0, 0, 60, 60});
    EXPECT_TRUE(wide.x == narrow.x && wide.y == narrow.y && wide.z == narrow.z);
}

TEST(Window, JoinsItsNeighbourWithNoRepeatedColumn) {
    const Directions beyond = directions_of(Window({{-70, 10}, 12345}, 77, radius_m), {77, 0, 1, 77});
    const Directions first = directions_of(Window({{-70, 10}, 12345, 12345, 0}, 77, radius_m), {0, 0, 1, 77});
    EXPECT_TRUE(beyond.x == first.x && beyond.y == first.y && beyond.z == first.z);
}

TEST(Window, RefusesToReachRoundThePlanet) {
    EXPECT_THAT(test::error_of([] {
                    Window({{0, 0}, 1000, 0, pi * radius_m}, 8, radius_m);
                }),
                testing::HasSubstr("--offset-km"));
}

TEST(Clip, CutsALineWhereItLeavesABox) {
    const std::vector<Spot> line{{-1, 1},  {1, 1},     {1, 3},    {1.5, 3},
                                 {1.5, 1}, {NAN, NAN}, {-2, 0.5}, {6, 0.5}};
    std::vector<std::vector<double>> stops;
    for (const Stretch stretch : stretches_within(line, {0, 0}, {2, 2})) stops.push_back(stretch.stops());
    EXPECT_EQ(stops, (std::vector<std::vector<double>>{{0.5, 1, 1.5}, {3.5, 4}, {6.25, 6.5}}));
}

}  // namespace
}  // namespace terrella
