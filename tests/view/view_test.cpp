#include "view/view.h"

#include "base/silence.h"
#include "support/bodies.h"
#include "support/support.h"
#include "view/scene.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella {
namespace {

using testing::HasSubstr;

constexpr double radius_m = 1e6;

/// A cone with sides at 45° on a smooth ball. A sea brings air with it.
class Cone final : public Terrain {
public:
    Cone(LatLon peak, float height_m, bool has_sea = false)
        : Terrain({"cone", radius_m, has_sea, has_sea ? -100.0F : 0, height_m, {}}),
          peak_(direction_of(peak)) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        for (std::size_t i = 0; i < heights_m.size(); ++i) {
            heights_m[i] = std::max(planet().highest_m - to_float(length(directions[i] - peak_) * radius_m),
                                    planet().lowest_m);
        }
    }

private:
    Vec3 peak_;
};

Band draw(const Terrain& terrain, const ViewOptions& options) {
    Silence silence;
    const Picture picture = view_picture(terrain, options, silence);
    Band band(picture.width, 0, picture.height);
    picture.draw(band);
    return band;
}

Color color_at(const Band& band, std::size_t x, std::size_t y) {
    return color_of(band.pixels[y * band.width + x]);
}

/// Looking north from the air, 320 by 180.
ViewOptions looking_at(LatLon place, double width_km) {
    ViewOptions options;
    options.place = place;
    options.width_km = width_km;
    options.heading_deg = 0;
    options.size = 320;
    return options;
}

ViewOptions standing_at(LatLon place, double eye_height_m) {
    ViewOptions options = looking_at(place, 0);
    options.width_km.reset();
    options.eye_height_m = eye_height_m;
    options.pitch_deg = 0;
    return options;
}

constexpr double focal_px = 160 / ViewOptions().half_width;

TEST(View, TheHorizonDipsAsThePlanetCurvesUnderABlackSky) {
    const Cone ball({}, 0);
    for (const double eye_m : {2.0, 1000.0, 30e3}) {
        const Band band = draw(ball, standing_at({10, 20}, eye_m));
        std::size_t sky_rows = 0;
        while (sky_rows < band.rows && band.pixels[sky_rows * 320 + 160] == pixel_of({})) ++sky_rows;
        EXPECT_NEAR(to_double(sky_rows), 90 + focal_px * std::tan(std::acos(radius_m / (radius_m + eye_m))),
                    1)
            << eye_m;
    }
}

TEST(View, APeakCastsAShadowOfItsHeightOverTheSunsTangent) {
    for (const LatLon place : {LatLon{0, 180}, {90, 0}, {-90, 0}, {35, -20}}) {
        ViewOptions options = looking_at(place, 8);
        options.pitch_deg = 90;
        options.sun_azimuth_deg = 270;
        options.sun_elevation_deg = 20;
        const Band band = draw(Cone(place, 1000), options);
        const float lit = color_at(band, 319, 90).g;
        std::size_t tip = 319;
        while (tip > 0 && color_at(band, tip, 90).g > 0.73F * lit) --tip;
        // The width is that at the peak, and the ground is a kilometre further off.
        const double pixel_m = 8000.0 / 320 + 1000 / focal_px;
        const double length_m = 1000 / std::tan(radians(20.0));
        EXPECT_NEAR(to_double(tip + 1 - 160) * pixel_m, length_m, 0.1 * length_m) << place.lat_deg;
        EXPECT_LT(color_at(band, 160 + to_size(0.6 * length_m / pixel_m), 90).g, 0.2F * lit);
    }
}

TEST(View, NoSkyShowsThroughTheGroundWhereLevelsMeet) {
    ViewOptions options = standing_at({0.07, 0}, 2);
    options.pitch_deg = 32;
    Silence silence;
    const ViewScene scene(Cone({}, 5000), options, silence);
    Sight sight({1280, 720, options.half_width}, 0, 720);
    draw_ground(scene.camera, scene.shown, 1, sight);
    EXPECT_GE(scene.shown.back().plot->key.level - scene.shown.front().plot->key.level, 5);
    EXPECT_EQ(std::ranges::count(sight.nearness, 0.0F), 0);
}

TEST(View, TheEyeStaysAboveTheGround) {
    const Cone cone({}, 5000);
    for (const double pitch_deg : {0.0, 5.0, -30.0}) {
        for (const double width_km : {0.01, 1.0, 4.0}) {
            // The camera backs up the cone.
            ViewOptions options = looking_at({0.25, 0}, width_km);
            options.pitch_deg = pitch_deg;
            const Camera camera(cone, options);
            const double ground_m = 5000 - length(camera.stage.z - direction_of({})) * radius_m;
            EXPECT_GT(camera.eye.z, ground_m + 1) << pitch_deg << "° " << width_km;
        }
    }
}

TEST(View, AirIsBlueByDayAndRedTowardsASettingSun) {
    const Cone sea({}, 0, true);
    ViewOptions options = standing_at({10, 20}, 10);
    const Color noon = color_at(draw(sea, options), 160, 0);
    EXPECT_GT(noon.b, 1.2F * noon.r);
    options.sun_azimuth_deg = 15;
    options.sun_elevation_deg = 0.5;
    const Color dusk = color_at(draw(sea, options), 160, 86);
    EXPECT_GT(dusk.r, 1.1F * dusk.b);
}

TEST(View, TheSeaGlintsUnderTheSun) {
    ViewOptions options = standing_at({10, 20}, 500);
    options.pitch_deg = 25;
    options.sun_azimuth_deg = 0;
    options.sun_elevation_deg = 25;
    const Band band = draw(Cone({}, 0, true), options);
    EXPECT_GT(color_at(band, 160, 90).r, 2 * color_at(band, 0, 170).r);
}

TEST(View, TheSeaMirrorsAnIsland) {
    const ViewOptions options = standing_at({-0.25, 0}, 20);
    const Band band = draw(Cone({}, 1000, true), options);
    EXPECT_LT(color_at(band, 160, 98).b, 0.9F * color_at(band, 40, 98).b);
}

TEST(View, RefusesWhatItCannotDraw) {
    EXPECT_THAT(test::error_of([] { draw(Cone({}, 0), looking_at({}, 2001)); }), HasSubstr("at most 2000"));
    EXPECT_THAT(test::error_of([] { draw(Cone({}, 9e5F), looking_at({}, 1)); }), HasSubstr("--radius-m"));
}

TEST(View, IsTheSameForAnyThreadsAndVectors) {
    const auto world =
        world_terrain(simulate(test::earthlike({"land_fraction=0.6"}), 16, test::ignore_warning, {}));
    test::expect_repeatable([&] {
        std::string bytes;
        for (const double lon_deg : {0, 90, 180}) {
            ViewOptions options = looking_at({5, lon_deg}, lon_deg == 180 ? 3000 : 0.4);
            options.size = 101;
            bytes += test::bytes_of(draw(*world, options).pixels);
        }
        return bytes;
    });
}

}  // namespace
}  // namespace terrella
