#include "render/window_map.h"

#include <set>

#include "base/numbers.h"
#include "render/contour_labels.h"
#include "render/graticule.h"
#include "render/palette.h"
#include "support/sketch.h"
#include "support/support.h"

namespace terrella::test {
namespace {

std::vector<Pixel> pixels_of(const Picture& picture) {
    std::vector<Pixel> pixels;
    for (std::size_t top = 0; top < picture.height; top += Picture::band_rows) {
        Band band(picture.width, top, std::min(Picture::band_rows, picture.height - top));
        picture.draw(band);
        pixels.insert(pixels.end(), band.pixels.begin(), band.pixels.end());
    }
    return pixels;
}

/// 200 pixels of a metre each, which is too few for lettering.
const Window& small_window() {
    static const Window window({{0, 0}, 200}, 200, Sketch::radius_m);
    return window;
}

Color color_at(const Terrain& terrain, MapStyle style, std::size_t x, std::size_t y) {
    return color_of(pixels_of(window_picture(terrain, small_window(), style))[y * 200 + x]);
}

double dry(double, double) {
    return -45;
}

double ramp_m(double east_m, double) {
    return 1000 + 0.5 * east_m;
}

TEST(WindowMap, HasTrueSlopesFromCloseBy) {
    const Sketch ramp({0, 0}, ramp_m);
    EXPECT_NEAR(color_at(ramp, MapStyle::hillshade, 9, 9).g, (std::sqrt(0.5) + 0.25) / std::sqrt(1.25),
                0.004);
    const Color normal = color_at(ramp, MapStyle::normal, 9, 9);
    EXPECT_NEAR(normal.r, 0.5 - 0.25 / std::sqrt(1.25), 0.004);
    EXPECT_NEAR(normal.g, 0.5, 0.004);
    EXPECT_NEAR(color_at(ramp, MapStyle::object_normal, 9, 9).g, normal.r, 0.004);
    EXPECT_EQ(window_exaggeration(ramp.planet(), 2e4), relief_exaggeration(ramp.planet(), 2e4));
}

TEST(WindowMap, DrawsContoursAtTheirHeightsAndEveryFifthHeavier) {
    const Sketch ramp({0, 0}, [](double x, double y) { return ramp_m(x - 0.5, y); });
    const auto pixels = pixels_of(window_picture(ramp, small_window(), MapStyle::hillshade, ContourLines{5}));
    const auto light = [&](std::size_t x) { return color_of(pixels[x]).g; };
    for (std::size_t x = 1; x < 200; ++x) EXPECT_EQ(light(x) < light(5) - 0.05F, x % 10 == 0) << x;
    EXPECT_LT(light(150), light(140));
}

TEST(WindowMap, LabelsContoursAlongThem) {
    const Sketch ramp({0, 0}, [](double x, double y) { return 1000 + 0.1 * (x + y); });
    const auto labels = contour_labels(ramp, Window({{0, 0}, 600}, 600, Sketch::radius_m), 5, 40);
    ASSERT_FALSE(labels.empty());
    for (const ContourLabel& label : labels) {
        EXPECT_NEAR(label.height_m, 1000 + 0.1 * (label.spot.x - label.spot.y), 0.3);
        EXPECT_NEAR(label.angle_rad, pi / 4, 0.01);
    }
}

TEST(WindowMap, DrawsANarrowRiverAsALine) {
    const auto at = [](double y) {
        return RiverPoint{small_window().direction_at({60, y}), 50, square(2 / 5.5F)};
    };
    const Sketch plain({0, 0}, [](double, double) { return 50; }, dry, {{{at(-5000), at(5000)}}});
    const auto pixels = pixels_of(window_picture(plain, small_window(), MapStyle::cartographic));
    for (std::size_t x = 0; x < 95; ++x) {
        const Color color = color_of(pixels[std::size_t{93} * 200 + x]);
        EXPECT_EQ(color.b > color.r + 0.1F, x >= 59 && x < 61) << x;
    }
}

TEST(WindowMap, HasSandByTheSeaAndRockOnCliffs) {
    const Sketch coast(
        {0, 0}, [](double x, double) { return 0.1 * (x + 80) + 2 * std::max(x - 50, 0.0); }, dry);
    const Color sand = color_at(coast, MapStyle::color, 30, 100);
    const Color wood = color_at(coast, MapStyle::color, 120, 100);
    const Color rock = color_at(coast, MapStyle::color, 180, 100);
    EXPECT_GT(sand.r, 0.6F);
    EXPECT_GT(wood.g, 1.15F * wood.r);
    EXPECT_NEAR(rock.g / rock.r, 1, 0.08);
}

TEST(WindowMap, IsRepeatable) {
    const Sketch hills(
        {0, 0}, [](double x, double y) { return 20 + 40 * std::sin(x / 30) * std::cos(y / 50); }, dry);
    const Window window({{0, 0}, 900}, 301, Sketch::radius_m);
    for (const MapStyle style : {MapStyle::cartographic, MapStyle::photographic}) {
        expect_repeatable(
            [&] { return bytes_of(pixels_of(window_picture(hills, window, style, ContourLines{}))); });
    }
}

std::set<std::string> names_in(const WindowPlace& place) {
    std::set<std::string> names;
    for (const GraticuleLine& line : graticule_of(Window(place, 1000, Sketch::radius_m)))
        names.insert(line.name);
    return names;
}

TEST(Graticule, CrossesTheSeamAndRingsAPole) {
    const double degree_m = radians(Sketch::radius_m);
    EXPECT_THAT(names_in({{0, 180}, 0.39 * degree_m}),
                testing::UnorderedElementsAre("0°", "0.1°N", "0.1°S", "179.9°E", "180°", "179.9°W"));
    const std::set<std::string> polar = names_in({{-90, 0}, 6 * degree_m});
    EXPECT_THAT(polar, testing::IsSupersetOf({"89°S", "86°S", "0°", "180°", "30°E", "150°W"}));
    EXPECT_EQ(polar.size(), 16U);
}

}  // namespace
}  // namespace terrella::test
