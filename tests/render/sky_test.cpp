#include "base/numbers.h"
#include "render/air.h"
#include "render/globe.h"
#include "render/normals.h"
#include "render/rings.h"
#include "support/made.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

Planet planet_of(const Body& body) {
    return {body.name, body.radius_m(), false, 0, 0, body};
}

Body ringed(const char* day_hours = "1000") {
    return body_with({{"planet_class", "ice_giant"},
                      {"subtype", "1"},
                      {"rings.enabled", "true"},
                      {"day_hours", day_hours},
                      {"radius_km", "25000"},
                      {"gravity_g", "1"}});
}

Band drawn(const Picture& picture) {
    Band whole(picture.width, 0, picture.height);
    for (std::size_t top = 0; top < picture.height; top += Picture::band_rows) {
        Band band(picture.width, top, std::min(Picture::band_rows, picture.height - top));
        picture.draw(band);
        std::ranges::copy(band.pixels, whole.row(top).begin());
    }
    return whole;
}

Band globe_of(const Body& body, double lat_deg, double sun_lat_deg, double sun_lon_deg = 0) {
    const auto terrain = world_terrain(simulate(body, 16, [](const std::string&) {}));
    return drawn(globe_picture(*terrain, {512, lat_deg, 0, sun_lat_deg, sun_lon_deg, false, false}));
}

TEST(Air, HasEarthsScaleHeightAndRayleighDepth) {
    const Body earth =
        body_with({{"subtype", "0"}, {"gravity_g", "1"}, {"pressure_atm", "1"}, {"orbit.distance_au", "1"}});
    EXPECT_NEAR(scale_height_m(earth), 8430, 100);
    EXPECT_NEAR(Air(planet_of(earth)).scattering.g, 0.097, 0.005);
    EXPECT_TRUE(Air(planet_of(body_with({{"planet_class", "barren"}, {"atmosphere", "none"}}))).is_vacuum());
}

TEST(Air, IsAsDeepAlongASlantAsItsDensitySummedAlongTheRay) {
    const Air air(planet_of(body_with({{"subtype", "0"}})));
    const double height = air.scale_height;
    for (const double cosine : {1.0, 0.5, 0.2, 0.05, 0.01, 0.0}) {
        double sum = 0;
        for (int step = 0; step < 50000; ++step) {
            const double along = (step + 0.5) * 1e-5;
            sum += std::exp((1 - std::sqrt(1 + along * along + 2 * along * cosine)) / height) * 1e-5 / height;
        }
        EXPECT_NEAR(air_mass(air, to_float(cosine)) / sum, 1, 0.012) << cosine;
    }
    EXPECT_NEAR(air_mass(air, 0), std::sqrt(pi / 2 / height), 1e-3);
}

TEST(Air, ReddensAClearSunsetAndTurnsADustyOneBlue) {
    const Air clear(planet_of(body_with({{"subtype", "0"}})));
    const Air dusty(planet_of(body_with({{"subtype", "0"}, {"palette.sky", "#f0a060"}})));
    EXPECT_GT(clear.sunset.r, 4 * clear.sunset.b);
    EXPECT_GT(dusty.sunset.b, dusty.sunset.r);
}

TEST(Rings, ShadeTheLatitudesThatGeometrySays) {
    const Rings rings(ringed(), Tints(planet_of(ringed())));
    const float sun_rad = radians(20.0F);
    int shaded = 0;
    for (int lat_deg = -60; lat_deg <= 60; ++lat_deg) {
        const float lat_rad = radians(to_float(lat_deg));
        // The ray to the sun meets the plane of the equator here.
        const float radius = std::cos(lat_rad) - std::sin(lat_rad) / std::tan(sun_rad);
        const float depth = lat_deg < 0 ? rings.optical_depth(radius) : 0;
        const float found = ring_transmission(rings, {std::cos(lat_rad), 0, std::sin(lat_rad)}, {0, 0, 1},
                                              {std::cos(sun_rad), 0, std::sin(sun_rad)});
        EXPECT_NEAR(found, std::exp(-depth / std::sin(sun_rad)), 0.01) << lat_deg;
        shaded += found < 0.99F ? 1 : 0;
    }
    EXPECT_GT(shaded, 15);
}

TEST(Rings, AreOpaqueWhereDenseAndShadowedByThePlanetFromEitherSide) {
    const Rings rings(ringed(), Tints(planet_of(ringed())));
    const float radius_px = 0.465F * 512 * 1.04F / rings.outer;
    const std::size_t out_px = to_size(radius_px * mix(rings.inner, rings.outer, 0.5F));
    for (const double sun_lat_deg : {15, -15}) {
        // From above the pole, with the sun at the bottom of the picture.
        Band globe = globe_of(ringed(), 90, sun_lat_deg);
        const Pixel sunward = globe.row(256 + out_px)[256];
        EXPECT_GT(sunward >> 24, 180);
        EXPECT_GT(color_of(sunward).g, 3 * color_of(globe.row(256 - out_px)[256]).g);
        EXPECT_EQ(globe.row(256)[256 + to_size(1.1F * radius_px)] >> 24, 0);
    }
}

TEST(Globe, OfAFastSpinnerIsAsFlatAsItsBody) {
    Body body = ringed("6");
    body.has_rings = false;
    Band globe = globe_of(body, 0, 0);
    double width = 0, height = 0;
    for (std::size_t at = 0; at < 512; ++at) {
        width += globe.row(256)[at] >> 24;
        height += globe.row(at)[256] >> 24;
    }
    EXPECT_GT(flattening(body), 0.1);
    EXPECT_NEAR(height / width, 1 - flattening(body), 0.003);
}

/// A sphere whose centre is `shift_m` along x.
class Ball final : public Terrain {
public:
    explicit Ball(float shift_m) : Terrain({"ball", 1e6, false, -5000, 5000, {}}), shift_m_(shift_m) {}

    void heights(const Directions& directions, double, std::span<float> heights_m) const override {
        for (std::size_t i = 0; i < heights_m.size(); ++i)
            heights_m[i] = shift_m_ * to_float(directions.x[i]);
    }

private:
    float shift_m_;
};

Vec3 normal_in(Pixel pixel) {
    const Color color = color_of(pixel);
    return {2.0 * color.r - 1, 2.0 * color.g - 1, 2.0 * color.b - 1};
}

TEST(Normals, OfASmoothSphereAreRadial) {
    Band in_object_space = drawn(normal_picture(Ball(0), 128, 64, true));
    for (std::size_t y = 0; y < 64; ++y) {
        for (std::size_t x = 0; x < 128; ++x) {
            const Vec3 radial =
                direction_of({90 - (to_double(y) + 0.5) * 180 / 64, (to_double(x) + 0.5) * 360 / 128 - 180});
            ASSERT_LT(length(normal_in(in_object_space.row(y)[x]) - radial), 0.008);
        }
    }
    for (const Pixel pixel : drawn(normal_picture(Ball(0), 128, 64, false)).pixels)
        ASSERT_LT(length(normal_in(pixel) - Vec3{0, 0, 1}), 0.008);
}

TEST(Normals, OfASlopeAreTheSameAllRoundThePoleAndGreenToTheNorth) {
    Band in_object_space = drawn(normal_picture(Ball(5000), 1024, 512, true));
    const Vec3 first = normal_in(in_object_space.row(0)[0]);
    EXPECT_LT(first.x, -0.03);
    for (const Pixel pixel : in_object_space.row(0)) ASSERT_LT(length(normal_in(pixel) - first), 0.02);
    EXPECT_GT(normal_in(drawn(normal_picture(Ball(5000), 128, 64, false)).row(10)[64]).y, 0.03);
}

}  // namespace
}  // namespace terrella::test
