#include "base/numbers.h"
#include "painters/crater_field.h"
#include "painters/jets.h"
#include "support/made.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella::test {
namespace {

Body moon() {
    return body_with(
        {{"planet_class", "barren"}, {"subtype", "0"}, {"radius_km", "1737"}, {"gravity_g", "0.165"}});
}

std::unique_ptr<Terrain> terrain_of(const Body& body) {
    return world_terrain(simulate(body, 16, [](const std::string&) {}));
}

Directions spiral(std::size_t count) {
    Directions directions(count);
    for (std::size_t index = 0; index < count; ++index)
        directions.set(index, spiral_direction(index, count).as<double>());
    return directions;
}

std::vector<Body> painted_bodies() {
    std::vector<Body> bodies;
    for (const ClassKind& kind : kinds_of(PlanetClass{})) {
        for (std::size_t subtype = 0; subtype < subtype_count; ++subtype) {
            const Body body =
                body_with({{"planet_class", std::string(kind.name)}, {"subtype", std::to_string(subtype)}});
            if (!body.is_weathered()) bodies.push_back(body);
        }
    }
    return bodies;
}

TEST(Craters, NumberFallsAsTheSquareOfSize) {
    const std::vector<Crater> craters = draw_craters({200000, 1}, moon(), Key(1));
    for (const float times : {2.0F, 4.0F, 8.0F}) {
        const auto larger = std::ranges::count_if(craters, [&](const Crater& one) {
            return one.radius_rad > times * CraterSettings::least_radius_rad;
        });
        EXPECT_NEAR(to_double(larger) * square(times) / 200000, 1, 0.06) << times;
    }
}

TEST(Craters, ChangeShapeAtSizesThatFallWithGravity) {
    const Body earth = body_with({{"gravity_g", "1"}});
    EXPECT_EQ(crater_shape(10, moon()), CraterShape::bowl);
    EXPECT_EQ(crater_shape(85, moon()), CraterShape::central_peak);
    EXPECT_EQ(crater_shape(930, moon()), CraterShape::basin);
    EXPECT_EQ(crater_shape(1.2, earth), CraterShape::bowl);
    EXPECT_EQ(crater_shape(10, earth), CraterShape::central_peak);
    EXPECT_NEAR(crater_depth_km(10, moon()), 2, 1e-9);
    EXPECT_NEAR(crater_depth_km(85, moon()), 4.8, 0.4) << "Tycho";
}

TEST(Craters, AreAsDeepAsDrawnAndWipeOutOlderOnes) {
    const auto crater = [](float radius_rad) {
        return Crater{{1, 0, 0}, Crater::reach_radii * radius_rad, {0, 1, 0}, radius_rad, 1000};
    };
    Points across(400);
    for (std::size_t i = 0; i < across.size(); ++i)
        across.set(i, normalized(Vec3f{1, 0.0005F * to_float(i), 0}));
    const auto heights_m = [&](std::vector<Crater> craters) {
        return CraterField(std::move(craters)).at(across, 1e-4F, std::vector<float>(400)).height_m;
    };
    const std::vector<float> alone = heights_m({crater(0.06F)});
    EXPECT_NEAR(std::ranges::max(alone) - alone.front(), 1000, 20);
    EXPECT_EQ(alone.back(), 0);

    Crater older = crater(0.01F);
    older.centre = across[60];
    const auto dent_m = [&](const std::vector<float>& heights) { return alone[60] - heights[60]; };
    EXPECT_LT(dent_m(heights_m({older, crater(0.06F)})), 100);
    EXPECT_GT(dent_m(heights_m({crater(0.06F), older})), 700);
}

TEST(Jets, DoubleInNumberWithFourTimesTheSpin) {
    const auto jets = [](const char* day_hours) {
        return jet_count(body_with({{"planet_class", "gas_giant"},
                                    {"subtype", "0"},
                                    {"radius_km", "71000"},
                                    {"day_hours", day_hours}}));
    };
    EXPECT_EQ(jets("9.9"), 22);
    EXPECT_EQ(jets("-2.475"), 44);
    EXPECT_EQ(jets("9999"), 2);
}

TEST(PaintedWorlds, StayInRangeVaryAndAnswerAlikeInAnyBatch) {
    const Directions directions = spiral(501);
    const std::vector<Body> bodies = painted_bodies();
    EXPECT_EQ(bodies.size(), 46);
    for (const Body& body : bodies) {
        SCOPED_TRACE(body.subtype_row().name);
        const auto terrain = terrain_of(body);
        Surface all, one;
        terrain->surface(directions, 0.002 * body.radius_m(), all);
        EXPECT_GT(std::ranges::max(all.tone) - std::ranges::min(all.tone), 0.03);
        for (std::size_t i = 0; i < directions.size(); i += 10) {
            Directions alone;
            alone.assign(directions, i, 1);
            terrain->surface(alone, 0.002 * body.radius_m(), one);
            ASSERT_EQ(std::tie(one.height_m[0], one.tone[0], one.stain[0], one.glow_k[0]),
                      std::tie(all.height_m[i], all.tone[i], all.stain[i], all.glow_k[i]));
            ASSERT_LE(std::abs(one.height_m[0]), terrain->planet().highest_m);
        }
        double sum_k = 0;
        for (const float kelvin : all.temperature_k) sum_k += kelvin;
        EXPECT_NEAR(sum_k / 501 / held_temperature_k(body), 1,
                    body.planet_class == PlanetClass::volcanic ? 0.3 : 0.12);
    }
}

TEST(PaintedWorlds, AreTheSameEverywhere) {
    for (const char* name : {"barren", "volcanic", "molten", "gas_giant", "frozen"}) {
        expect_repeatable([&] {
            Surface surface;
            terrain_of(body_with({{"planet_class", name}, {"subtype", "2"}}))
                ->surface(spiral(333), 2000, surface);
            return bytes_of(surface.height_m) + bytes_of(surface.tone);
        });
    }
}

TEST(PaintedWorlds, FollowTheHeightsInTheirFile) {
    const TemporaryFolder folder;
    save_world(simulate(moon(), 16, [](const std::string&) {}), folder / "moon.npz");
    WorldGrids grids = load_world(folder / "moon.npz");
    const auto heights_m = [](const Terrain& terrain) {
        std::vector<float> values(50);
        terrain.heights(spiral(50), 5000, values);
        return values;
    };
    const std::vector<float> fresh = heights_m(*terrain_of(moon()));
    EXPECT_EQ(heights_m(*world_terrain(grids)), fresh);
    for (float& height_m : grids.height_m) height_m += 100;
    EXPECT_NEAR(heights_m(*world_terrain(grids))[7], fresh[7] + 100, 0.1);
}

}  // namespace
}  // namespace terrella::test
