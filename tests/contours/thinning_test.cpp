#include "contours/thinning.h"

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace terrella::test {
namespace {

using Triples = std::vector<std::array<double, 3>>;

std::vector<ContourPoint> points_of(const Triples& triples) {
    std::vector<ContourPoint> points;
    for (const auto& [lon_deg, lat_deg, height_m] : triples) points.push_back({{lat_deg, lon_deg}, height_m});
    return points;
}

Triples triples_of(const std::vector<ContourPoint>& points) {
    Triples triples;
    for (const auto& [place, height_m] : points) triples.push_back({place.lon_deg, place.lat_deg, height_m});
    return triples;
}

TEST(Thinning, KeepsTheFirstOfEachHeightInACellAndSortsThem) {
    const Triples points{{180, -90, 1}, {10, 10, 5}, {20, 20, 5}, {30, 30, -5}, {100, -10, 1}, {-100, 10, 7}};
    EXPECT_EQ(triples_of(thin_once(points_of(points), 4)),
              (Triples{points[5], points[3], points[1], points[0]}));
}

TEST(Thinning, HalvesTheGridUntilFewEnoughRemain) {
    Triples triples;
    for (int column = 0; column < 64; ++column) triples.push_back({(column + 0.5) * 360 / 16384, 0, 0});
    std::vector<ContourPoint> points = points_of(triples);
    EXPECT_EQ(thin(points, 64), 0);
    EXPECT_EQ(thin(points, 20), 4096);
    EXPECT_EQ(points.size(), 16);
    EXPECT_EQ(thin(points, 0), 64);
    EXPECT_EQ(triples_of(points), Triples{triples[0]});
}

TEST(Thinning, MatchesTheGamesExporter) {
    SKIP_WITHOUT_SHARED("data/dshp/thinning.json");
    const auto json = nlohmann::json::parse(read_bytes(shared_path("data/dshp/thinning.json")));
    EXPECT_EQ(triples_of(thin_once(points_of(json["points"]), json["grid"][0])), json["kept"].get<Triples>());
}

}  // namespace
}  // namespace terrella::test
