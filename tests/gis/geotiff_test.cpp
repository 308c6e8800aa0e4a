// GDAL's Python bindings judge these files, and make awkward ones, in tests/cli.
#include "gis/geotiff.h"

#include "gis/elevation.h"
#include "support/support.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

using testing::HasSubstr;

constexpr std::size_t width = 600;

std::vector<float> noisy_rows(std::size_t top, std::size_t rows) {
    std::vector<float> values(rows * width);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = Key(top * width + i).between(-900, 900);
    return values;
}

RasterLayer noisy_layer() {
    return {"height", "m", width, width / 2, CellType::float32, {}, noisy_rows};
}

Planet small_planet() {
    return {"Ünder|Tow", 1234567, true, 0, 0, {}};
}

void no_warning(const std::string& warning) {
    ADD_FAILURE() << warning;
}

TEST(GeoTiff, ReadsBackAsTheSamePlanet) {
    const test::TemporaryFolder folder;
    write_geotiff(noisy_layer(), small_planet(), folder / "a.tif");
    const auto terrain = read_elevation(folder / "a.tif", {}, no_warning);
    EXPECT_EQ(terrain->planet().name, "Ünder|Tow");
    EXPECT_EQ(terrain->planet().radius_m, 1234567);
    EXPECT_TRUE(terrain->planet().has_sea);
    EXPECT_TRUE(sample_rows(*terrain, {}, Equirectangular(width, width / 2), 0, width / 2) ==
                noisy_rows(0, width / 2));
}

TEST(GeoTiff, OptionsWinOverTheFile) {
    const test::TemporaryFolder folder;
    write_geotiff(noisy_layer(), small_planet(), folder / "a.tif");
    const auto terrain = read_elevation(folder / "a.tif", {.radius_m = 5e5, .has_sea = false}, no_warning);
    EXPECT_EQ(terrain->planet().radius_m, 5e5);
    EXPECT_FALSE(terrain->planet().has_sea);
}

TEST(GeoTiff, IsRepeatable) {
    const test::TemporaryFolder folder;
    test::expect_repeatable([&] {
        write_geotiff(noisy_layer(), small_planet(), folder / "a.tif");
        return test::read_bytes(folder / "a.tif");
    });
}

TEST(GeoTiff, LeavesNothingWhenALayerFailsPartWay) {
    const test::TemporaryFolder folder;
    RasterLayer layer = noisy_layer();
    layer.rows = [](std::size_t top, std::size_t rows) {
        if (top > 0) throw Error("ran dry");
        return noisy_rows(top, rows);
    };
    EXPECT_EQ(test::error_of([&] { write_geotiff(layer, small_planet(), folder / "a.tif"); }), "ran dry");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(GeoTiff, RefusesAFileThatIsCutShort) {
    const test::TemporaryFolder folder;
    write_geotiff(noisy_layer(), small_planet(), folder / "a.tif");
    const std::string bytes = test::read_bytes(folder / "a.tif");
    for (std::size_t length = 0; length < bytes.size() - 100; length = length * 3 / 2 + 1) {
        const Path cut = folder.write("cut.tif", bytes.substr(0, length));
        EXPECT_THAT(test::error_of([&] { read_elevation(cut, {}, [](const std::string&) {}); }),
                    HasSubstr("cut.tif: "));
    }
}

TEST(Elevation, OnlyEarthOfTheRealPlanetsHasASea) {
    SKIP_WITHOUT_SHARED("data/planets");
    const auto earth = read_elevation(test::shared_path("data/earth/elevation.tif"), {}, no_warning);
    EXPECT_NEAR(earth->planet().radius_m, 6371009, 1);
    EXPECT_TRUE(earth->planet().has_sea);

    const auto mars = read_elevation(test::shared_path("data/planets/mars_elevation.tif"), {}, no_warning);
    EXPECT_EQ(mars->planet().radius_m, 3396000);
    EXPECT_FALSE(mars->planet().has_sea);
    Directions olympus_mons(1);
    olympus_mons.set(0, direction_of({17.375, -133.125}));
    float height_m = 0;
    mars->heights(olympus_mons, 0, {&height_m, 1});
    EXPECT_EQ(height_m, 21134);
}

}  // namespace
}  // namespace terrella
