#include <nlohmann/json.hpp>
#include <set>

#include "base/numbers.h"
#include "base/silence.h"
#include "support/sketch.h"
#include "support/support.h"
#include "vectors/vector_export.h"

namespace terrella::test {
namespace {

using nlohmann::json;

constexpr std::array<LatLon, 5> awkward_places{{{20, 30}, {-35, 180}, {90, 0}, {-90, 123}, {89.99, -179}}};

json features_of(const Terrain& terrain, const std::string& layer, std::size_t size,
                 std::optional<WindowPlace> place) {
    const TemporaryFolder folder;
    Silence silence;
    plan_vector_export({.path = folder / "a.geojson", .layer = layer, .width = size, .place = place})
        ->write({terrain}, silence);
    return json::parse(read_text(folder / "a.geojson")).at("features");
}

double total(const json& features, const std::string& property) {
    double sum = 0;
    for (const json& feature : features) sum += feature["properties"][property].get<double>();
    return sum;
}

double metres_in(const json& angle) {
    return radians(angle.get<double>()) * Sketch::radius_m;
}

double plateau(double, double) {
    return 100;
}

/// Water from `inner_m` to `outer_m` from the origin.
Sketch::Formula moat(double inner_m, double outer_m) {
    return
        [=](double x, double y) { return std::min(std::hypot(x, y) - inner_m, outer_m - std::hypot(x, y)); };
}

TEST(Coast, OfAConeIsACircleAnywhere) {
    for (const LatLon origin : awkward_places) {
        const Sketch cone(origin, [](double x, double y) { return 400 - std::hypot(x, y); });
        const json coast = features_of(cone, "coast", 200, WindowPlace{origin, 1000});
        ASSERT_EQ(coast.size(), 1U);
        EXPECT_NEAR(total(coast, "length_km"), 0.8 * pi, 1e-3);
        const json half = features_of(cone, "coast", 200, WindowPlace{origin, 1000, 0, 500});
        ASSERT_EQ(half.size(), 1U);
        EXPECT_NEAR(total(half, "length_km"), 0.4 * pi, 1e-3);
    }
}

TEST(Coast, HasTheLandOnItsLeftAndLiesWithinACentimetre) {
    const Sketch shore({0, 0}, [](double, double y) { return y - 12.34; });
    const json line =
        features_of(shore, "coast", 50, WindowPlace{{0, 0}, 100}).at(0)["geometry"]["coordinates"];
    EXPECT_NEAR(metres_in(line.front()[0]), -50, 0.01);
    EXPECT_NEAR(metres_in(line.back()[0]), 50, 0.01);
    for (const json& position : line) EXPECT_NEAR(metres_in(position[1]), 12.34, 0.01);
}

TEST(Contours, OfAConeAreCirclesAtTheirHeightsAndRunAnticlockwise) {
    const Sketch cone({0, 0}, [](double x, double y) { return std::max(455 - std::hypot(x, y), 5.0); });
    std::set<double> levels_m;
    for (const json& contour : features_of(cone, "contours", 200, WindowPlace{{0, 0}, 1000})) {
        const double level_m = contour["properties"]["elevation"];
        EXPECT_TRUE(levels_m.insert(level_m).second);
        EXPECT_EQ(contour["properties"]["major"], std::fmod(level_m, 50) == 0);
        const json& ring = contour["geometry"]["coordinates"];
        EXPECT_EQ(ring.front(), ring.back());
        for (const json& position : ring) {
            // Straight lines between samples 5 m apart cut a tight curve short.
            EXPECT_NEAR(std::hypot(metres_in(position[0]), metres_in(position[1])), 455 - level_m,
                        0.03 + 4 / (455 - level_m));
        }
        EXPECT_GT(metres_in(ring[0][0]) * metres_in(ring[1][1]),
                  metres_in(ring[0][1]) * metres_in(ring[1][0]));
    }
    EXPECT_EQ(levels_m.size(), 45U);
}

TEST(Contours, OfNeighbouringWindowsMeet) {
    const Sketch slope({40, 40}, [](double x, double y) { return y + 30 * std::sin(x / 70) + 7; });
    const json west = features_of(slope, "coast", 50, WindowPlace{{40, 40}, 1000});
    const json east = features_of(slope, "coast", 50, WindowPlace{{40, 40}, 1000, 1000});
    EXPECT_EQ(west.at(0)["geometry"]["coordinates"].back(), east.at(0)["geometry"]["coordinates"].front());
}

TEST(Lakes, HaveTheirAreaAndIslandsAnywhere) {
    for (const LatLon origin : awkward_places) {
        for (const double inner_m : {-400.0, 250.0}) {
            SCOPED_TRACE(testing::Message() << origin.lat_deg << ' ' << inner_m);
            const Sketch lake(origin, plateau, moat(inner_m, 400));
            const double area_km2 = pi * (0.16 - square(std::max(inner_m, 0.0) / 1000));
            const json whole = features_of(lake, "lakes", 200, WindowPlace{origin, 1000});
            ASSERT_EQ(whole.size(), 1U);
            EXPECT_EQ(total(whole, "level_m"), 100);
            EXPECT_NEAR(total(whole, "area_km2"), area_km2, 1e-3);
            EXPECT_NEAR(total(features_of(lake, "lakes", 200, WindowPlace{origin, 1000, 500, 0}), "area_km2"),
                        area_km2 / 2, 1e-3);
            EXPECT_NEAR(
                total(features_of(lake, "lakes", 200, WindowPlace{origin, 1000, -500, 500}), "area_km2"),
                area_km2 / 4, 1e-3);
        }
    }
}

TEST(Lakes, OfAWholePlanetStayOneAcrossTheSeamAndRoundAPole) {
    const double cap_km2 = 2 * pi * 1e6 * (1 - std::cos(0.4));
    for (const LatLon origin : awkward_places) {
        const json lakes = features_of(Sketch(origin, plateau, moat(-4e5, 4e5)), "lakes", 360, {});
        ASSERT_EQ(lakes.size(), 1U);
        EXPECT_NEAR(total(lakes, "area_km2"), cap_km2, 0.002 * cap_km2);
    }
}

TEST(Lakes, MayHoldBothPoles) {
    const json lakes =
        features_of(Sketch({0, 0}, plateau, moat(-2e6, 1.8e6)), "lakes", 200, WindowPlace{{0, 0}, 4e6});
    EXPECT_NEAR(total(lakes, "area_km2"), 2 * pi * 1e6 * (1 - std::cos(1.8)), 1e4);
}

TEST(Lakes, LeaveOutTheRiverThatRunsThroughThem) {
    // The second falls by less than a float can tell from one sample to the next.
    for (const double slope : {1e-2, 1e-6}) {
        const Sketch valley(
            {10, 10}, [=](double x, double y) { return std::hypot(x, y) < 200 ? 100 : 100 - slope * x; },
            [](double x, double y) { return std::max(200 - std::hypot(x, y), 20 - std::abs(y)); });
        const json lakes = features_of(valley, "lakes", 500, WindowPlace{{10, 10}, 1000});
        ASSERT_EQ(lakes.size(), 1U);
        EXPECT_NEAR(total(lakes, "area_km2"), pi * 0.04, 3e-4);
    }
}

TEST(Rivers, AreCutAtTheWindowsEdge) {
    const auto east = [](double east_m, float height_m) {
        return RiverPoint{direction_of({0, 180 + degrees(east_m / Sketch::radius_m)}), height_m, 4};
    };
    const Sketch valley({0, 180}, plateau, moat(0, 0), {{{east(-1000, 30), east(100, 19), east(1000, 10)}}});
    const json river = features_of(valley, "rivers", 100, WindowPlace{{0, 180}, 1000}).at(0);
    EXPECT_EQ(river["properties"]["mouth"], "beyond");
    EXPECT_EQ(river["properties"]["length_km"], 1);
    EXPECT_EQ(river["properties"]["width_m"], 11);
    EXPECT_EQ(river["geometry"]["coordinates"], R"([[[179.97135211, 0, 25], [180, 0, 20]],
        [[-180, 0, 20], [-179.99427042, 0, 19], [-179.97135211, 0, 15]]])"_json);
}

}  // namespace
}  // namespace terrella::test
