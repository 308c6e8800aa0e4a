#include "base/numbers.h"
#include "render/captions.h"
#include "render/globe.h"
#include "render/map.h"
#include "render/river_ink.h"
#include "render/survey.h"
#include "support/bodies.h"
#include "support/image.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

/// A sea with one round island at latitude 0, longitude 0, which reaches 20° from its summit.
class Island final : public Terrain {
public:
    Island() : Terrain({"Island", 6.371e6, true, -4000, 8000, {}}) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        for (std::size_t i = 0; i < heights_m.size(); ++i) {
            heights_m[i] =
                to_float(std::max(8000 - 400 * degrees(std::acos(std::min(directions.x[i], 1.0))), -4000.0));
        }
    }
};

TEST(Map, IsLitFromTheNorthWestAt45Degrees) {
    const Island island;
    const Image shade(map_picture(island, {720, 360, MapStyle::hillshade}));
    EXPECT_NEAR(shade.light(100, 180), std::sin(pi / 4), 0.003);
    EXPECT_GT(shade.light(345, 165), 0.73);
    EXPECT_LT(shade.light(374, 194), 0.68);
    EXPECT_NEAR(shade.light(374, 165), shade.light(345, 194), 0.005);
}

TEST(Map, PutsTheCoastAndGraticuleWhereTheyBelong) {
    const Island island;
    const Image plain(map_picture(island, {1440, 720, MapStyle::color}));
    const auto is_sea = [&](std::size_t x) { return plain.color(x, 360).b > plain.color(x, 360).g; };
    EXPECT_TRUE(is_sea(720 - 81) && !is_sea(720 - 79) && !is_sea(720 + 78) && is_sea(720 + 80));

    const Image map(map_picture(island, {1440, 720, MapStyle::cartographic}));
    EXPECT_LT(map.light(1080, 300), map.light(1083, 300));
    EXPECT_LT(map.light(1100, 240), map.light(1100, 243));
    EXPECT_EQ(map.light(1100, 243), map.light(1100, 300));
}

TEST(Map, LegendListsOnlyTheBiomesPresent) {
    const auto names_on = [](const Body& body) {
        const auto terrain = world_terrain(simulate(body, 32, ignore_warning));
        std::vector<std::string> names;
        for (const LegendEntry& entry :
             legend_of(terrain->planet(), Palette(*terrain, false), Survey(*terrain, 256, 1024).biomes)) {
            names.push_back(entry.name);
        }
        return names;
    };
    EXPECT_THAT(names_on(earthlike({"polar_ice_lat=0", "planet_class=frozen"})),
                testing::ElementsAre("Ice cap", "Ice shelf"));
    EXPECT_THAT(names_on(earthlike()),
                testing::IsSupersetOf({"Deep sea", "Rainforest", "Hot desert", "Taiga"}));
}

TEST(RiverInk, IsAsWideOnEveryBearingAndCrossesTheMapsSide) {
    constexpr std::size_t side = RiverInk::tile_px;
    const auto ink_of = [](LatLon from, LatLon to) {
        const River river{{{direction_of(from), 0, 1}, {direction_of(to), 0, 1}}, Mouth::sea, true};
        const RiverInk ink({&river, 1}, 12 * side, 6 * side, 1);
        double sum = 0;
        std::vector<float> coverage(side * side);
        for (std::size_t tile = 0; tile < 72; ++tile) {
            ink.draw({static_cast<std::ptrdiff_t>(tile % 12 * side),
                      static_cast<std::ptrdiff_t>(tile / 12 * side), side, side},
                     coverage);
            for (const float covered : coverage) sum += covered;
        }
        return sum;
    };
    const double eastward = ink_of({1, 10}, {1, 60});
    EXPECT_NEAR(ink_of({-20, 10}, {10, 50}) / eastward, 1, 0.02);
    EXPECT_NEAR(ink_of({1, 160}, {1, -150}) / eastward, 1, 0.001);
}

TEST(Globe, AlphaIsTheDiscWithASmoothEdgeAndTheHaloIsInTheColour) {
    const Island island;
    const Image globe(globe_picture(
        island, {.size = 1000, .lat_deg = 0, .lon_deg = 0, .sun_lat_deg = 0, .sun_lon_deg = -50}));
    double area = 0;
    std::size_t partial = 0;
    for (const Pixel pixel : globe.pixels) {
        area += (pixel >> 24) / 255.0;
        partial += (pixel >> 24) % 255 != 0 ? 1U : 0U;
    }
    EXPECT_NEAR(area / (pi * square(465)), 1, 1e-4);
    EXPECT_NEAR(to_double(partial) / (2 * pi * 465), 1, 0.05);
    EXPECT_EQ(globe.alpha(33, 500), 0);
    EXPECT_GT(globe.color(33, 500).b, globe.color(33, 500).r + 0.1F);

    // The star is in the west: night is faint but not black, and the sea glints half-way to the star.
    EXPECT_THAT(globe.color(900, 500).b, testing::AllOf(testing::Gt(0), testing::Lt(0.1F)));
    const auto glint_x = to_size(500 - 465 * std::sin(radians(25.0)));
    EXPECT_GT(globe.light(glint_x, 500), 1.5F * globe.light(glint_x, 300));

    const Image opaque(globe_picture(island, {.size = 100,
                                              .lat_deg = {},
                                              .lon_deg = {},
                                              .sun_lat_deg = {},
                                              .sun_lon_deg = {},
                                              .is_opaque = true}));
    EXPECT_THAT(opaque.pixels, testing::Each(testing::Ge(0xFF000000)));
}

TEST(Globe, TakesItsTintFromTheStar) {
    const auto redness = [](const std::string& star) {
        const auto terrain =
            world_terrain(simulate(earthlike({"polar_ice_lat=0", "star.type=" + star}), 16, ignore_warning));
        GlobeOptions options;
        options.size = 64;
        const Color middle = Image(globe_picture(*terrain, options)).color(32, 32);
        return middle.r - middle.b;
    };
    EXPECT_GT(redness("M5V"), redness("G2V") + 0.04F);
    EXPECT_GT(redness("G2V"), redness("A0V") + 0.04F);
}

TEST(Pictures, DependOnNeitherThreadsNorVectorWidth) {
    for (const char* kind : {"planet_class=temperate", "planet_class=frozen"}) {
        const auto terrain = world_terrain(simulate(earthlike({kind}), 32, ignore_warning));
        GlobeOptions globe;
        globe.size = 203;
        expect_repeatable([&] {
            return bytes_of(Image(map_picture(*terrain, {333, 167, MapStyle::cartographic})).pixels) +
                   bytes_of(Image(map_picture(*terrain, {333, 167, MapStyle::photographic})).pixels) +
                   bytes_of(Image(globe_picture(*terrain, globe)).pixels);
        });
    }
}

}  // namespace
}  // namespace terrella::test
