#include "terrain/raster_terrain.h"

#include "base/numbers.h"
#include "support/support.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

using testing::Each;
using testing::FloatNear;

constexpr double radius_m = 3e6;

std::unique_ptr<Terrain> terrain_of(HeightRaster raster) {
    Planet planet;
    planet.name = "Trial";
    planet.radius_m = radius_m;
    return raster_terrain(planet, std::move(raster));
}

HeightRaster cell_centred(std::size_t width, std::size_t height) {
    return {width, height, -180 + 180 / to_double(width), 0.5, 0.5, {}};
}

HeightRaster filled(HeightRaster raster, const std::function<double(Vec3)>& height_m) {
    const double rows = to_double(raster.height - 1) + raster.north_gap_rows + raster.south_gap_rows;
    for (std::size_t row = 0; row < raster.height; ++row) {
        for (std::size_t column = 0; column < raster.width; ++column) {
            const LatLon place{90 - 180 * (to_double(row) + raster.north_gap_rows) / rows,
                               raster.first_lon_deg + 360 * to_double(column) / to_double(raster.width)};
            raster.heights_m.push_back(to_float(height_m(direction_of(place))));
        }
    }
    return raster;
}

HeightRaster white_noise(std::size_t width, std::size_t height) {
    HeightRaster raster = cell_centred(width, height);
    for (std::size_t cell = 0; cell < width * height; ++cell) {
        raster.heights_m.push_back(std::round(Key(1)[cell].between(-8, 8)) * 1000);
    }
    return raster;
}

std::vector<float> whole_planet(const Terrain& terrain, std::size_t width, std::size_t height) {
    return sample_rows(terrain, {}, Equirectangular(width, height), 0, height);
}

/// Includes both poles and the seam.
Directions everywhere() {
    Directions directions(5001);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        directions.set(i, normalized(spiral_direction(i, directions.size()).as<double>()));
    }
    directions.set(0, {0, 0, 1});
    directions.set(1, {0, 0, -1});
    directions.set(2, direction_of({10, 180}));
    directions.set(3, direction_of({10, -180}));
    return directions;
}

std::vector<float> heights_of(const Terrain& terrain, const Directions& directions, double spacing_m) {
    std::vector<float> heights_m(directions.size());
    terrain.heights(directions, spacing_m, heights_m);
    return heights_m;
}

TEST(RasterTerrain, GivesBackItsCellsExactly) {
    for (const auto& [width, height] : {std::pair<std::size_t, std::size_t>{4, 2}, {75, 31}, {2160, 1080}}) {
        const HeightRaster raster = white_noise(width, height);
        EXPECT_TRUE(whole_planet(*terrain_of(raster), width, height) == raster.heights_m) << width;
    }
}

TEST(RasterTerrain, FollowsASmoothFieldOverThePolesAndTheSeamInEveryLayout) {
    const auto slope_m = [](Vec3 at) { return 600 * at.x - 700 * at.y + 300 * at.z; };
    const Directions directions = everywhere();
    for (const HeightRaster& layout :
         {cell_centred(180, 90), cell_centred(181, 77), HeightRaster{180, 91, 0, 0, 0, {}},
          HeightRaster{180, 90, 359, 0, 0.5, {}}}) {
        const auto terrain = terrain_of(filled(layout, slope_m));
        // The second spacing blends two averaged levels, which must not have shifted.
        for (const auto& [spacing_m, tolerance_m] : {std::pair{0.0, 0.5}, {3e5, 5.0}}) {
            const std::vector<float> heights_m = heights_of(*terrain, directions, spacing_m);
            for (std::size_t i = 0; i < directions.size(); ++i) {
                ASSERT_NEAR(heights_m[i], slope_m(directions[i]), tolerance_m)
                    << layout.width << " by " << layout.height << " at " << i << ", spacing " << spacing_m;
            }
        }
    }
}

TEST(RasterTerrain, AveragesAwayWhatASpacingCannotShow) {
    HeightRaster checks = cell_centred(192, 96);
    for (std::size_t cell = 0; cell < checks.width * checks.height; ++cell) {
        checks.heights_m.push_back((cell + cell / checks.width) % 2 == 0 ? 1100 : -900);
    }
    // Every third cell's centre: picking cells would give the checks at full strength.
    EXPECT_THAT(whole_planet(*terrain_of(checks), 64, 32), Each(FloatNear(100, 0.01F)));
}

TEST(RasterTerrain, DoesNotOvershootAtACliff) {
    const auto terrain = terrain_of(filled(cell_centred(32, 16), [](Vec3 at) { return at.x > 0 ? 500 : 0; }));
    EXPECT_EQ(terrain->planet().lowest_m, 0);
    EXPECT_EQ(terrain->planet().highest_m, 500);
    EXPECT_THAT(heights_of(*terrain, everywhere(), 0), Each(FloatNear(250, 250)));
}

TEST(RasterTerrain, AnswersAloneAsInABatch) {
    const auto terrain = terrain_of(white_noise(64, 32));
    const Directions directions = everywhere();
    const std::vector<float> together = heights_of(*terrain, directions, 4e5);
    for (std::size_t i = 0; i < 50; ++i) {
        Directions one;
        one.assign(directions, i, 1);
        EXPECT_EQ(heights_of(*terrain, one, 4e5)[0], together[i]);
    }
}

TEST(RasterTerrain, IsRepeatable) {
    test::expect_repeatable(
        [] { return test::bytes_of(heights_of(*terrain_of(white_noise(301, 150)), everywhere(), 1e5)); });
}

TEST(RasterTerrain, SaysThatItHasOnlyHeights) {
    const auto terrain = terrain_of(white_noise(8, 4));
    EXPECT_THAT(test::error_of([&] { sample_rows(*terrain, Layer::rain, Equirectangular(8, 4), 0, 4); }),
                testing::HasSubstr("Trial has only heights"));
}

}  // namespace
}  // namespace terrella
