#include "gis/geojson.h"

#include <nlohmann/json.hpp>

#include "base/numbers.h"
#include "support/support.h"

namespace terrella {
namespace {

using nlohmann::json;

RiverPoint point_at(LatLon place, float height_m, float discharge_m3_s = 1) {
    return {direction_of(place), height_m, discharge_m3_s};
}

json features_of(const std::vector<River>& rivers) {
    Planet planet;
    planet.name = "A \"quoted\" name";
    planet.radius_m = 1e6;
    const test::TemporaryFolder folder;
    write_rivers_geojson(rivers, planet, folder / "rivers.geojson");
    return json::parse(read_text(folder / "rivers.geojson")).at("features");
}

TEST(GeoJson, DescribesARiverOnThePlanetsOwnSphere) {
    const json river =
        features_of({{{point_at({0, 0}, 900, 5), point_at({0, 90}, 20, 75)}, Mouth::lake, true}}).at(0);
    EXPECT_EQ(river["geometry"], R"({"type": "LineString", "coordinates": [[0, 0, 900], [90, 0, 20]]})"_json);
    EXPECT_NEAR(river["properties"]["length_km"].get<double>(), 1000 * pi / 2, 0.01);
    EXPECT_EQ(river["properties"]["discharge_m3_s"], 75);
    EXPECT_EQ(river["properties"]["mouth"], "lake");
    EXPECT_EQ(river["properties"]["major"], true);
}

TEST(GeoJson, CutsARiverEachTimeItCrossesTheSeam) {
    const River river{{point_at({10, 179}, 400), point_at({14, -177}, 200), point_at({16, 177}, 100)}};
    const json geometry = features_of({river}).at(0)["geometry"];
    EXPECT_EQ(geometry["type"], "MultiLineString");

    const json expected = R"([[[179, 10, 400], [180, 11, 350]],
                              [[-180, 11, 350], [-177, 14, 200], [-180, 15, 150]],
                              [[180, 15, 150], [177, 16, 100]]])"_json.flatten();
    const json found = geometry["coordinates"].flatten();
    ASSERT_EQ(found.size(), expected.size());
    for (const auto& [place, number] : expected.items()) {
        EXPECT_NEAR(found.at(place).get<double>(), number.get<double>(), 1e-4) << place;
    }
}

TEST(GeoJson, HoldsNoRiversForADryWorld) {
    EXPECT_EQ(features_of({}), json::array());
}

}  // namespace
}  // namespace terrella
