#include <bit>
#include <numeric>

#include "base/parallel.h"
#include "sphere/fields.h"
#include "sphere/healpix.h"
#include "sphere/window.h"
#include "support/bodies.h"
#include "support/support.h"
#include "world/simulate.h"
#include "world/world.h"

namespace terrella::test {
namespace {

class Zoom : public testing::Test {
protected:
    [[nodiscard]] Window window_at(LatLon place, double width_m, std::size_t size, double east_m = 0) const {
        return {{place, width_m, east_m}, size, grids.body.radius_m()};
    }

    static Directions directions_of(const Window& window) {
        Directions directions;
        window.directions({0, 0, window.width(), window.height()}, directions);
        return directions;
    }

    static Field heights_in(const Terrain& of, const Window& window) {
        Field heights_m(square(window.width()));
        of.heights(directions_of(window), window.spacing_m(), heights_m);
        return heights_m;
    }

    /// Spread through those cells that qualify.
    template <class Qualifies>
    std::vector<LatLon> places_where(std::size_t count, const Qualifies& qualifies) const {
        std::vector<LatLon> all;
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            if (qualifies(cell)) all.push_back(place_of(grid.centres[cell].as<double>()));
        }
        std::vector<LatLon> places;
        for (std::size_t i = 0; i < count; ++i)
            places.push_back(all.at((2 * i + 1) * all.size() / (2 * count)));
        return places;
    }

    [[nodiscard]] std::vector<LatLon> hills(std::size_t count) const {
        return places_where(count, [&](std::size_t cell) {
            return grids.height_m[cell] > 500 && grids.roughness_m[cell] > 70 &&
                   grids.moisture[cell] > 0.5F && grids.ice[cell] < -8;
        });
    }

    static const WorldGrids& simulated_once() {
        static const WorldGrids world = simulate(earthlike({"seed=1", "subtype=0"}), 128, ignore_warning);
        return world;
    }

    WorldGrids grids = simulated_once();
    const Grid& grid = Grid::of(grids.nside);
    std::unique_ptr<Terrain> terrain = world_terrain(grids);
};

TEST_F(Zoom, OverlappingWindowsAgreeToTheBit) {
    constexpr std::size_t size = 96, shift = 37;
    for (const LatLon place : hills(3)) {
        for (const double spacing_m : {1.0, 32.0, 1024.0}) {
            const Field west = heights_in(*terrain, window_at(place, size * spacing_m, size));
            const Field east = heights_in(*world_terrain(grids),
                                          window_at(place, size * spacing_m, size, shift * spacing_m));
            for (std::size_t i = 0; i < east.size(); ++i) {
                if (i % size + shift >= size) continue;
                ASSERT_EQ(east[i], west[i + shift]) << spacing_m;
            }
        }
    }
}

TEST_F(Zoom, DependsOnNeitherOrderNorCacheNorThreadsNorVectorWidth) {
    std::vector<Window> windows;
    for (const LatLon place : hills(2)) {
        for (const double width_m : {70.0, 3e3, 2e5}) windows.push_back(window_at(place, width_m, 48));
    }
    std::vector<Field> forwards;
    forwards.reserve(windows.size());
    for (const Window& window : windows) forwards.push_back(heights_in(*terrain, window));
    const auto forgetful = world_terrain(grids, 0);
    for (std::size_t i = windows.size(); i-- > 0;) EXPECT_EQ(heights_in(*forgetful, windows[i]), forwards[i]);

    expect_repeatable([&] {
        const auto fresh = world_terrain(grids, 2 << 20);
        std::vector<std::string> bytes(windows.size());
        parallel_runs(windows.size(), 1, [&](std::size_t i, std::size_t) {
            bytes[i] = bytes_of(heights_in(*fresh, windows[i]));
        });
        return std::accumulate(bytes.begin(), bytes.end(), std::string());
    });
}

/// If this fails, saved games would find their ground moved. If this version has been released, raise
/// `generator_version`. Then record the hash, which is that under glibc: the simulation uses its sines and
/// exponentials.
TEST_F(Zoom, ACloseUpChangesOnlyWithTheGenerator) {
    Key key(0);
    for (const float height_m : heights_in(*terrain, window_at(hills(1).front(), 256, 128)))
        key = key[std::bit_cast<std::uint32_t>(height_m)];
    EXPECT_EQ(std::pair(generator_version, key.bits32()), std::pair(1, 1547780066U));
}

TEST_F(Zoom, AveragedDownFourfoldAWindowIsTheCoarserOne) {
    constexpr std::size_t size = 128;
    for (const LatLon place : hills(2)) {
        for (const double width_m : {1e6, 1e5, 1e4, 1e3}) {
            Field error_m = heights_in(*terrain, window_at(place, width_m, size));
            const auto [lowest_m, highest_m] = std::ranges::minmax(error_m);
            const Field fine = heights_in(*terrain, window_at(place, width_m, 4 * size));
            for (std::size_t i = 0; i < fine.size(); ++i)
                error_m[i / (16 * size) * size + i % (4 * size) / 4] -= fine[i] / 16;
            const double rms_m =
                std::sqrt(std::inner_product(error_m.begin(), error_m.end(), error_m.begin(), 0.0) /
                          to_double(error_m.size()));
            EXPECT_LT(rms_m, 0.05 * (highest_m - lowest_m)) << width_m;
            EXPECT_GT(rms_m, 0) << "a finer window must add something";
        }
    }
}

/// Tracts are squares of a cube's faces, so their edges lie along the equator, and three meet at a cube's
/// corner.
TEST_F(Zoom, HasNoStepAtAnyEdgeOrCorner) {
    grids = simulate(earthlike({"seed=1", "land_fraction=1", "polar_ice_lat=90"}), 64, ignore_warning);
    terrain = world_terrain(grids);
    const LatLon cube_corner = place_of({1, 1, 1});
    const LatLon healpix_corner = place_of(healpix::direction_of({0, 1, 0}));
    for (const LatLon place :
         {LatLon{0, 0}, {0, 45}, {0, 180}, {90, 0}, {-90, 0}, cube_corner, healpix_corner}) {
        for (const double spacing_m : {1.0, 100.0, 400.0, 3000.0}) {
            // Lines that cross every edge there, with samples far closer than the detail that is asked for.
            const Vec3 centre = direction_of(place);
            const double step_rad = spacing_m / 200 / grids.body.radius_m();
            Directions ring(20000);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const double angle = 2 * pi * to_double(i) / to_double(ring.size());
                const Vec3 outward =
                    Compass(centre).east * std::cos(angle) + Compass(centre).north * std::sin(angle);
                ring.set(i, normalized(centre + outward * (step_rad * to_double(ring.size()) / (2 * pi))));
            }
            Field heights_m(ring.size());
            terrain->heights(ring, spacing_m, heights_m);
            float worst_m = 0;
            for (std::size_t i = 1; i + 1 < ring.size(); ++i)
                worst_m = std::max(worst_m, std::abs(heights_m[i - 1] - 2 * heights_m[i] + heights_m[i + 1]));
            EXPECT_LT(worst_m, 0.01 + spacing_m / 200)
                << place.lat_deg << ' ' << place.lon_deg << ' ' << spacing_m;
        }
    }
}

TEST_F(Zoom, RiversDescendAndLieInValleys) {
    for (const double width_m : {3e5, 3e4, 6e3}) {
        std::size_t points = 0, in_valleys = 0, rivers = 0, perched = 0;
        for (const LatLon place : hills(4)) {
            const Window window = window_at(place, width_m, 512);
            const double aside_rad = window.spacing_m() / grids.body.radius_m();
            for (const River& river : terrain->rivers_in(window.cap(), window.spacing_m())) {
                Directions across(3 * (river.points.size() - 1));
                for (std::size_t i = 0; i + 1 < river.points.size(); ++i) {
                    const RiverPoint& point = river.points[i];
                    ASSERT_LE(river.points[i + 1].height_m, point.height_m);
                    const double half_width_rad = river_width_m(point.discharge_m3_s) / grids.body.radius_m();
                    const Vec3 left =
                        normalized(cross(point.direction, river.points[i + 1].direction - point.direction)) *
                        (aside_rad + half_width_rad);
                    for (const std::size_t side : {0U, 1U, 2U})
                        across.set(3 * i + side, normalized(point.direction + left * (to_double(side) - 1)));
                }
                Field heights_m(across.size());
                terrain->heights(across, window.spacing_m(), heights_m);
                const std::size_t before = in_valleys;
                for (std::size_t i = 0; i < heights_m.size(); i += 3, ++points) {
                    const RiverPoint& point = river.points[i / 3];
                    const RiverPoint& next = river.points[i / 3 + 1];
                    // Beside a bend, one bank lies further down the valley.
                    const double fall_m = (point.height_m - next.height_m) * aside_rad /
                                          length(next.direction - point.direction);
                    const bool is_hollow = heights_m[i + 1] <= (heights_m[i] + heights_m[i + 2]) / 2;
                    const bool is_below_banks =
                        point.height_m <= std::min(heights_m[i], heights_m[i + 2]) + fall_m;
                    in_valleys += is_hollow && is_below_banks ? 1U : 0U;
                }
                ++rivers;
                perched +=
                    river.points.size() >= 30 && in_valleys - before < river.points.size() / 2 ? 1U : 0U;
            }
        }
        // The rest are at confluences, where one bank is the other river, or beside a deeper valley.
        EXPECT_LE(perched, rivers / 200) << width_m;
        EXPECT_GT(points, 1000);

        EXPECT_GT(to_double(in_valleys), 0.95 * to_double(points)) << width_m;
    }
}

TEST_F(Zoom, InWetHillsNoStreamEndsOnDryGround) {
    std::size_t tributaries = 0;
    for (const LatLon place : hills(4)) {
        const Window window = window_at(place, 3e4, 512);
        const std::vector<River> rivers = terrain->rivers_in(window.cap(), window.spacing_m());
        for (const River& river : rivers) {
            const Vec3 mouth = river.points.back().direction;
            EXPECT_NE(river.mouth, Mouth::salt_pan);
            if (river.mouth != Mouth::river || !window.cap().holds(mouth)) continue;
            ++tributaries;
            EXPECT_TRUE(std::ranges::any_of(rivers, [&](const River& other) {
                return &other != &river && std::ranges::any_of(other.points, [&](const RiverPoint& point) {
                    return length(point.direction - mouth) < 1e-8;
                });
            }));
        }
    }
    EXPECT_GT(tributaries, 100);
}

TEST_F(Zoom, ARiverIsWhereTheCoarserLevelPutIt) {
    const River& great = terrain->rivers().front();
    const RiverPoint& middle = great.points[great.points.size() * 3 / 4];
    Vec3 place = middle.direction;
    for (double spacing_m = 8000; spacing_m > 10; spacing_m /= 4) {
        const Cap cap{place, 8 * std::max(spacing_m, double{river_width_m(middle.discharge_m3_s)}) /
                                 grids.body.radius_m()};
        double nearest = HUGE_VAL;
        bool is_major = false;
        for (const River& river : terrain->rivers_in(cap, spacing_m)) {
            for (const RiverPoint& point : river.points) {
                const double distance = length(point.direction - cap.centre);
                if (point.discharge_m3_s < 0.5F * middle.discharge_m3_s || distance >= nearest) continue;
                nearest = distance;
                is_major = river.is_major;
                place = point.direction;
            }
        }
        ASSERT_LT(nearest, cap.radius / 2) << spacing_m;
        EXPECT_TRUE(is_major);
    }
    Directions there(1);
    there.set(0, place);
    Surface surface;
    terrain->surface(there, 10, surface);
    EXPECT_GT(surface.lake_depth_m[0], 0) << "a great river is water";
}

TEST_F(Zoom, CloseUpEachRiverEndsAtTheWatersEdge) {
    constexpr double spacing_m = 30;
    for (const Mouth kind : {Mouth::sea, Mouth::lake}) {
        const auto great = std::ranges::find(terrain->rivers(), kind, &River::mouth);
        ASSERT_NE(great, terrain->rivers().end());
        const Cap cap{great->points.back().direction, 2e4 / grids.body.radius_m()};
        std::size_t mouths = 0;
        for (const River& river : terrain->rivers_in(cap, spacing_m)) {
            if (river.mouth != kind) continue;
            Directions there(1);
            there.set(0, river.points.back().direction);
            float height_m = 0;
            terrain->heights(there, spacing_m, {&height_m, 1});
            EXPECT_NEAR(height_m, river.points.back().height_m, kind == Mouth::sea ? 0.5 : 3);
            ++mouths;
        }
        EXPECT_GT(mouths, 0);
    }
}

TEST_F(Zoom, LakesAreLevelAndLandStaysLand) {
    const auto is_mid_lake = [&](std::size_t cell) {
        return std::ranges::all_of(grid.neighbours[cell],
                                   [&](Cell other) { return grids.lake_depth_m[other] > 0; });
    };
    for (const LatLon place : places_where(3, is_mid_lake)) {
        const Window window = window_at(place, 2e4, 64);
        Surface surface;
        terrain->surface(directions_of(window), window.spacing_m(), surface);
        const float level_m = grids.height_m[grid.cell_at(direction_of(place).as<float>())];
        EXPECT_GT(std::ranges::count(surface.height_m, level_m), surface.size() * 9 / 10);
        EXPECT_EQ(std::ranges::min(surface.height_m), level_m);
    }
    const auto is_low_inland = [&](std::size_t cell) {
        return grids.height_m[cell] < 60 &&
               std::ranges::all_of(grid.neighbours[cell],
                                   [&](Cell other) { return grids.height_m[other] > 8; }) &&
               grids.ice[cell] < -20;
    };
    for (const LatLon place : places_where(5, is_low_inland))
        EXPECT_GT(std::ranges::min(heights_in(*terrain, window_at(place, 2e4, 128))), 0);
}

}  // namespace
}  // namespace terrella::test
