#include "world/world.h"

#include <map>
#include <numeric>
#include <set>

#include "body/derive.h"

#include "sphere/fields.h"
#include "support/bodies.h"
#include "support/support.h"
#include "world/simulate.h"

namespace terrella::test {
namespace {

Directions everywhere(std::size_t count) {
    Directions directions(count);
    for (std::size_t i = 0; i < count; ++i) {
        directions.set(i, normalized(spiral_direction(i, count).as<double>()));
    }
    return directions;
}

Field heights_of(const Terrain& terrain, const Directions& directions, double spacing_m = 10000) {
    Field heights_m(directions.size());
    terrain.heights(directions, spacing_m, heights_m);
    return heights_m;
}

double share_above(const Field& values, float level) {
    return to_double(
               std::count_if(values.begin(), values.end(), [&](float value) { return value > level; })) /
           to_double(values.size());
}

std::vector<Body> usual_bodies() {
    return {earthlike({"seed=1"}), earthlike({"seed=2", "planet_class=oceanic"}),
            earthlike({"seed=3", "planet_class=arid", "hydrosphere=rivers", "pressure_atm=0.3"}),
            earthlike({"seed=4", "planet_class=frozen", "hydrosphere=ice", "orbit.distance_au=1.5"})};
}

class AnyClass : public testing::TestWithParam<std::size_t> {
protected:
    Body body = usual_bodies()[GetParam()];
    const WorldGrids& grids = simulated_once();

private:
    [[nodiscard]] const WorldGrids& simulated_once() const {
        static std::map<std::size_t, WorldGrids> worlds;
        if (!worlds.contains(GetParam())) worlds[GetParam()] = simulate(body, 128, ignore_warning);
        return worlds[GetParam()];
    }
};
INSTANTIATE_TEST_SUITE_P(Four, AnyClass, testing::Range(std::size_t{0}, std::size_t{4}));

TEST_P(AnyClass, NoRiverClimbsAndEachEndsWhereItSays) {
    const Grid& grid = Grid::of(grids.nside);
    const auto terrain = world_terrain(grids);
    std::set<std::array<double, 3>> on_rivers;
    const auto entry = [](const RiverPoint& point) {
        return std::array{point.direction.x, point.direction.y, point.direction.z};
    };
    for (const River& river : terrain->rivers()) {
        for (std::size_t i = 0; i + 1 < river.points.size(); ++i) {
            ASSERT_LE(river.points[i + 1].height_m, river.points[i].height_m);
            ASSERT_GE(river.points[i + 1].discharge_m3_s, river.points[i].discharge_m3_s);
            ASSERT_LT(length(river.points[i + 1].direction - river.points[i].direction),
                      1.5F * grid.cell_size);
            on_rivers.insert(entry(river.points[i]));
        }
    }

    std::int64_t majors = 0;
    for (const River& river : terrain->rivers()) {
        majors += river.is_major ? 1 : 0;
        Directions mouth(1);
        mouth.set(0, river.points.back().direction);
        Surface there;
        terrain->surface(mouth, 1500, there);
        switch (river.mouth) {
            case Mouth::sea:
                EXPECT_EQ(river.points.back().height_m, 0);
                EXPECT_LT(std::abs(there.height_m[0]), 120);
                break;
            case Mouth::lake:
                EXPECT_NEAR(there.height_m[0], river.points.back().height_m, 100);
                EXPECT_GT(there.lake_depth_m[0], -45);
                break;
            case Mouth::salt_pan:
                EXPECT_TRUE(there.substrate[0] < -0.5F || there.ice[0] > 0);
                break;
            case Mouth::beyond:
                ADD_FAILURE() << "a whole planet has no edge";
                break;
            case Mouth::river:
                EXPECT_TRUE(on_rivers.contains(entry(river.points.back())));
                break;
        }
    }
    EXPECT_EQ(majors, body.max_rivers);
    EXPECT_GT(terrain->rivers().size(), 2 * majors);
}

TEST_P(AnyClass, HasItsLandFractionAndGreatestHeight) {
    const Field heights_m = heights_of(*world_terrain(grids), everywhere(400000));
    EXPECT_NEAR(share_above(heights_m, 0), body.land_fraction, 0.007);
    const double highest_km = *std::max_element(heights_m.begin(), heights_m.end()) / 1000;
    EXPECT_LE(highest_km, body.max_elevation_km + 1e-4);
    EXPECT_GT(highest_km, 0.7 * body.max_elevation_km);
}

TEST_P(AnyClass, KeepsItsMeanTemperatureAndRiversCarryNoMoreThanFalls) {
    const Directions directions = everywhere(100000);
    const auto terrain = world_terrain(grids);
    const auto mean_of = [&](Layer layer) {
        Field values(directions.size());
        terrain->layer(layer, directions, 10000, values);
        return std::accumulate(values.begin(), values.end(), 0.0) / to_double(values.size());
    };
    const Range band = kind_of(body.planet_class).temperature_k;
    // The air settles before the last changes to the ground.
    EXPECT_NEAR(mean_of(Layer::temperature), std::clamp(physical_temperature_k(body), band.low, band.high),
                0.5);

    double delivered_m3_s = 0;
    for (const River& river : terrain->rivers()) {
        delivered_m3_s += river.mouth == Mouth::sea ? river.points.back().discharge_m3_s : 0;
    }
    const double rain_mm = mean_of(Layer::rain);
    EXPECT_LT(delivered_m3_s,
              rain_mm / 1000 * 4 * pi * square(body.radius_m()) * body.land_fraction / (365 * 86400));
    EXPECT_LT(rain_mm, 1400);
}

TEST(World, WarnsOfSeasThatCouldNotExist) {
    const auto warnings_for = [](const Body& body) {
        std::string all;
        simulate(body, min_nside, [&](const std::string& text) { all += text; });
        return all;
    };
    EXPECT_EQ(warnings_for(earthlike()), "");
    EXPECT_THAT(warnings_for(earthlike({"pressure_atm=0"})), testing::HasSubstr("boil"));
    EXPECT_THAT(warnings_for(earthlike({"hydrosphere=none", "land_fraction=0.3"})),
                testing::HasSubstr("no hydrosphere"));
    EXPECT_THAT(warnings_for(earthlike({"planet_class=frozen", "orbit.distance_au=9", "polar_ice_lat=80"})),
                testing::HasSubstr("freeze"));
}

TEST(World, WithNoLandHasASeaOfOrdinaryDepth) {
    const Field heights_m = heights_of(
        *world_terrain(simulate(earthlike({"land_fraction=0"}), 64, ignore_warning)), everywhere(50000));
    EXPECT_EQ(share_above(heights_m, 0), 0);
    EXPECT_GT(share_above(heights_m, -6500), 0.8);
}

TEST(World, SurvivesTheExtremesOfEveryKey) {
    for (const char* extreme :
         {"land_fraction=0", "land_fraction=0.001", "land_fraction=0.9999", "land_fraction=1",
          "hydrosphere=none", "pressure_atm=0", "pressure_atm=10000", "max_elevation_km=0",
          "max_elevation_km=40", "polar_ice_lat=0", "radius_km=50", "radius_km=500000", "gravity_g=0.001",
          "gravity_g=300", "tectonics=extreme", "max_rivers=0", "max_rivers=1000", "axial_tilt=90",
          "orbit.distance_au=1e6"}) {
        for (const char* kind : {"planet_class=temperate", "planet_class=frozen"}) {
            SCOPED_TRACE(testing::Message() << kind << ' ' << extreme);
            const Body body = earthlike({kind, extreme});
            const auto terrain = world_terrain(simulate(body, min_nside, ignore_warning));
            Surface surface;
            Surface close;
            terrain->surface(everywhere(3000), body.radius_m() / 50, surface);
            terrain->surface(everywhere(6), 1, close);
            const auto all_within = [](const Field& values, float low, float high) {
                return std::all_of(values.begin(), values.end(),
                                   [&](float x) { return x >= low && x <= high; });
            };
            EXPECT_TRUE(
                all_within(surface.height_m, terrain->planet().lowest_m, terrain->planet().highest_m));
            EXPECT_TRUE(all_within(close.height_m, terrain->planet().lowest_m, terrain->planet().highest_m));
            EXPECT_TRUE(all_within(surface.temperature_k, 1, 400));
            EXPECT_TRUE(all_within(surface.moisture, 0, 1));
            EXPECT_TRUE(all_within(surface.ice, -100, 100));
            EXPECT_TRUE(!body.has_sea() ||
                        std::abs(share_above(surface.height_m, 0) - body.land_fraction) < 0.04)
                << share_above(surface.height_m, 0) << " for " << body.land_fraction;
        }
    }
}

TEST(World, BytesDependOnNeitherThreadsNorVectorWidth) {
    const Directions directions = everywhere(3001);
    for (const std::size_t index : {0U, 3U}) {
        expect_repeatable([&] {
            const WorldGrids grids = simulate(usual_bodies()[index], 32, ignore_warning);
            std::string bytes =
                bytes_of(grids.basin) + bytes_of(heights_of(*world_terrain(grids), directions, 1e5));
            for (const NamedField& named : world_fields) bytes += bytes_of(grids.*named.field);
            const auto terrain = world_terrain(grids);
            for (const River& river : terrain->rivers()) bytes += bytes_of(river.points);
            return bytes;
        });
    }
}

TEST(World, AnAnswerDoesNotDependOnTheRestOfItsBatch) {
    const auto terrain = world_terrain(simulate(earthlike(), 64, ignore_warning));
    const Directions all = everywhere(400);
    Surface together;
    terrain->surface(all, 3000, together);
    EXPECT_EQ(together.height_m, heights_of(*terrain, all, 3000));
    Field clouds(all.size());
    terrain->layer(Layer::clouds, all, 3000, clouds);

    for (std::size_t i = 0; i < all.size(); ++i) {
        Directions one;
        one.assign(all, i, 1);
        Surface alone;
        terrain->surface(one, 3000, alone);
        float cloud = 0;
        terrain->layer(Layer::clouds, one, 3000, {&cloud, 1});
        ASSERT_EQ((std::array{alone.height_m[0], alone.mottle[0], alone.ice[0], cloud}),
                  (std::array{together.height_m[i], together.mottle[i], together.ice[i], clouds[i]}));
    }
}

TEST(World, IsTheSameOnAFinerGrid) {
    const Directions directions = everywhere(20000);
    const Field coarse = heights_of(*world_terrain(simulate(earthlike(), 64, ignore_warning)), directions);
    const Field fine = heights_of(*world_terrain(simulate(earthlike(), 256, ignore_warning)), directions);
    std::size_t disputed = 0;
    for (std::size_t i = 0; i < fine.size(); ++i) disputed += (coarse[i] > 0) != (fine[i] > 0) ? 1U : 0U;
    // Two unrelated worlds would dispute 40 % of places.
    EXPECT_LT(disputed, fine.size() * 3 / 100);
}

TEST(World, IceCapsSmoothTheGroundTheyCover) {
    const Grid& grid = Grid::of(128);
    const WorldGrids bare = simulate(earthlike({"polar_ice_lat=90"}), grid.nside, ignore_warning);
    const WorldGrids icy = simulate(earthlike({"polar_ice_lat=20"}), grid.nside, ignore_warning);
    const auto bumpiness_m = [&](const WorldGrids& world) {
        double sum = 0;
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            if (icy.ice[cell] < 10 || bare.height_m[cell] < 300) continue;
            sum += std::abs(world.height_m[cell] - neighbour_mean(grid, world.height_m, cell)) +
                   world.roughness_m[cell];
        }
        return sum;
    };
    EXPECT_LT(bumpiness_m(icy), 0.75 * bumpiness_m(bare));
}

}  // namespace
}  // namespace terrella::test
