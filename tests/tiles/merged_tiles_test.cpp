#include "base/numbers.h"
#include "support/bodies.h"
#include "support/support.h"
#include "tiles/tile_cover.h"
#include "tiles/tile_painter.h"
#include "tiles/tile_vertices.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

constexpr TileGrid merged{TileScheme::merged, 64};
constexpr std::size_t side = 17;

const Terrain& world() {
    static const auto terrain = world_terrain(simulate(earthlike(), 16, ignore_warning));
    return *terrain;
}

TEST(MergedTiles, CoverThePlanetOnceAndStayAboutSquare) {
    for (int zoom = 1; zoom <= 6; ++zoom) {
        const TileCover cover(merged, {}, zoom, zoom);
        double area = 0;
        for (std::size_t i = 0; i < cover.size(); ++i) {
            const XyzTile tile = cover[i];
            ASSERT_TRUE(merged.has(tile));
            const TileLevel level = merged.level(zoom, tile.y);
            const double north_rad = level.latitude_rad(64 * to_double(tile.y));
            const double south_rad = level.latitude_rad(64 * to_double(tile.y + 1));
            const double own =
                2 * pi / to_double(level.columns()) * (std::sin(north_rad) - std::sin(south_rad));
            ASSERT_NEAR(own / square(north_rad - south_rad), 1.1, 0.5);
            area += own;
        }
        EXPECT_NEAR(area, 4 * pi, 1e-9);
    }
    EXPECT_EQ(TileCover(merged, {-180, 90, 180, 90}, 24, 24).size(), 4);
    EXPECT_FALSE(merged.has({2, 4, 0}));
    EXPECT_TRUE(merged.has({2, 7, 1}));
}

TEST(MergedTiles, AreGeodeticOnesNearTheEquator) {
    const TileLayer layer{MapStyle::cartographic};
    EXPECT_EQ(TilePainter(world(), layer, merged).pixels({3, 9, 2}),
              TilePainter(world(), layer, {TileScheme::geodetic, 64}).pixels({3, 9, 2}));
}

TEST(MergedTiles, ShareTheirVerticesAtThePolesOnTheDateLineAndWhereColumnsMerge) {
    for (const int zoom : {2, 9, 19}) {
        const auto heights_of = [&](std::int64_t x, std::int64_t y) {
            return vertex_heights(world(), merged, {zoom, x, y}, side);
        };
        const std::vector<float> first = heights_of(0, 0), last = heights_of(3, 0), below = heights_of(1, 1);
        const std::vector<float> south = heights_of(2, (std::int64_t{1} << zoom) - 1);
        for (std::size_t i = 0; i < side; ++i) {
            EXPECT_EQ(last[i], first[0]);
            EXPECT_EQ(south[side * (side - 1) + i], south.back());
            EXPECT_EQ(first[side * i], last[side * i + side - 1]);
            EXPECT_EQ(first[side * (side - 1) + side / 2 + i / 2], below[i / 2 * 2]);
        }
    }
}

}  // namespace
}  // namespace terrella::test
