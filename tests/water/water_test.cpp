#include <numeric>

#include "sphere/fields.h"
#include "support/support.h"
#include "water/erosion.h"
#include "water/lakes.h"
#include "water/sea.h"

namespace terrella::test {
namespace {

constexpr float shore_rad = 0.6F;

float angle_between(Vec3f a, Vec3f b) {
    return 2 * std::asin(std::min(length(a - b) / 2, 1.0F));
}

/// A round island, 3000 m high.
Field cone(const Grid& grid, Vec3f summit) {
    return make_field(grid, [&](std::size_t cell) {
        return 3000 * (1 - angle_between(grid.centres[cell], summit) / shore_rad);
    });
}

/// On the equator, in a polar face, at a pole, and on a corner where three faces meet.
class Cone : public testing::TestWithParam<LatLon> {};
INSTANTIATE_TEST_SUITE_P(Anywhere, Cone,
                         testing::Values(LatLon{0, 0}, LatLon{60, 20}, LatLon{90, 0}, LatLon{41.8, 90}));

TEST_P(Cone, RiversFavourNoBearing) {
    const Grid& grid = Grid::of(256);
    const Vec3f summit = direction_of(GetParam()).as<float>();
    const Compass compass(summit);
    const Field height_m = cone(grid, summit);
    const auto bearing = [&](Cell cell) {
        return std::atan2(dot(grid.centres[cell], compass.east), dot(grid.centres[cell], compass.north));
    };

    // Water must reach the shore on the bearing it started on. Steepest descent drifts by up to 10°.
    constexpr std::size_t sectors = 24;
    std::array<double, sectors> drift_rad{};
    std::array<double, sectors> started{};
    std::array<double, sectors> arrived{};
    const auto sector_of = [&](Cell cell) {
        return to_size((bearing(cell) / (2 * pi_f) + 1) * sectors) % sectors;
    };
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Drainage drainage = drain(grid, height_m, find_sea(grid, height_m, 0), Key(seed));
        std::vector<Cell> mouth(grid.size());
        for (const Cell cell : drainage.order) {
            mouth[cell] = drainage.is_outlet(drainage.receiver[cell]) ? cell : mouth[drainage.receiver[cell]];
            if (height_m[cell] > 2000) continue;
            drift_rad[sector_of(cell)] += std::remainder(bearing(mouth[cell]) - bearing(cell), 2 * pi_f);
            ++started[sector_of(cell)];
            ++arrived[sector_of(mouth[cell])];
        }
    }
    for (std::size_t sector = 0; sector < sectors; ++sector) {
        EXPECT_NEAR(degrees(drift_rad[sector] / started[sector]), 0, 1) << "sector " << sector;
        EXPECT_NEAR(arrived[sector] / started[sector], 1, 0.15) << "sector " << sector;
    }
}

TEST(Drainage, TakesEveryCellToAnOutletAndLosesNoWater) {
    const Grid& grid = Grid::of(32);
    const Field height_m = make_field(grid, [](std::size_t cell) { return Key(1)[cell].between(-20, 900); });
    std::vector<std::uint8_t> is_outlet(grid.size());
    is_outlet[77] = 1;
    const Drainage drainage = drain(grid, height_m, is_outlet, Key(2));

    ASSERT_EQ(drainage.order.size(), grid.size() - 1);
    std::vector<std::uint8_t> drained = is_outlet;
    for (const Cell cell : drainage.order) {
        ASSERT_THAT(grid.neighbours[cell], testing::Contains(drainage.receiver[cell]));
        ASSERT_EQ(drained[drainage.receiver[cell]], 1);
        drained[cell] = 1;
    }
    EXPECT_EQ(drainage.accumulate(Field(grid.size(), 1))[77], to_float(grid.size()));
}

TEST(Drainage, DrainsEachOfManyIslandsAndNothingWithoutAnOutlet) {
    const Grid& grid = Grid::of(64);
    const Field height_m = make_field(grid, [&](std::size_t cell) {
        const Vec3f at = grid.centres[cell];
        return 900 * (std::sin(7 * at.x) * std::sin(7 * at.y) * std::sin(7 * at.z) - 0.4F) +
               Key(1)[cell].between(0, 60);
    });
    std::vector<std::uint8_t> is_outlet(grid.size());
    EXPECT_THAT(drain(grid, height_m, is_outlet, Key(2)).order, testing::IsEmpty());

    std::ranges::transform(height_m, is_outlet.begin(), [](float own_m) { return own_m <= 0; });
    ASSERT_GT(connected_regions(grid, [&](Cell cell) { return is_outlet[cell] == 0; }).size(), 20);
    const Drainage drainage = drain(grid, height_m, is_outlet, Key(2));
    std::vector<std::uint8_t> drained = is_outlet;
    for (const Cell cell : drainage.order) {
        ASSERT_EQ(drained[drainage.receiver[cell]], 1);
        ASSERT_EQ(drained[cell]++, 0);
    }
    EXPECT_THAT(drained, testing::Each(1));
    test::expect_repeatable([&] { return test::bytes_of(drain(grid, height_m, is_outlet, Key(2)).order); });
}

/// The cone with a round crater, whose floor is at 1000 m and whose rim is at 2000 m.
struct Caldera {
    explicit Caldera(float evaporation_per_runoff) {
        for (float& height : height_m) height = height > 2000 ? 4000 - height : height;
        waters = fill_lakes(grid, height_m, find_sea(grid, height_m, 0),
                            {Field(grid.size(), 1), Field(grid.size(), evaporation_per_runoff)}, Key(3));
    }

    [[nodiscard]] double share_of_crater(Wet kind) const {
        const double crater_cells = 2 * pi * (1 - std::cos(shore_rad / 3)) / square(grid.cell_size);
        return to_double(std::count(waters.wet.begin(), waters.wet.end(), kind)) / crater_cells;
    }

    const Grid& grid = Grid::of(128);
    Vec3f summit = direction_of({20, 30}).as<float>();
    Field height_m = cone(grid, summit);
    Waters waters;
};

TEST(Lakes, FillToTheBrimInAWetClimate) {
    const Caldera caldera(0.5F);
    EXPECT_NEAR(caldera.share_of_crater(Wet::lake), 0.92, 0.06);
    EXPECT_EQ(caldera.share_of_crater(Wet::salt_pan), 0);
    const Cell middle = caldera.grid.cell_at(caldera.summit);
    EXPECT_NEAR(caldera.waters.level_m[middle], 1985, 15);
    EXPECT_FALSE(caldera.waters.drainage.is_outlet(middle));
}

TEST(Lakes, ShrinkUntilEvaporationMatchesInflowAndLeaveAPan) {
    const Caldera caldera(8);
    EXPECT_NEAR(caldera.share_of_crater(Wet::lake), 0.8 / 8, 0.01);
    EXPECT_NEAR(caldera.share_of_crater(Wet::salt_pan), (2.5 - 0.8) / 8, 0.02);

    // The crater is one basin, and the largest.
    const auto basins = number_basins(caldera.grid, caldera.waters);
    for (const Cell cell : caldera.grid.cells_near(caldera.summit, 0.18F)) ASSERT_EQ(basins[cell], 1);
    EXPECT_EQ(basins[caldera.grid.cell_at(caldera.summit * -1.0F)], 0);
}

TEST(Erosion, CutsDeeperWhenStrongerAndLeavesTheSeaFloorAlone) {
    const Grid& grid = Grid::of(128);
    const Field before = cone(grid, {1, 0, 0});
    const auto change_m = [&](float strength) {
        const Field after = erode(grid, before, 0, strength, Key(5));
        double sum = 0;
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            EXPECT_TRUE(before[cell] > 0 ? after[cell] > 0 : after[cell] == before[cell]);
            sum += std::abs(after[cell] - before[cell]);
        }
        return sum;
    };
    EXPECT_GT(change_m(1), 1.5 * change_m(0.4F));
    EXPECT_GT(change_m(0.4F), 20 * change_m(0));
}

TEST(Sea, LevelIsThePercentileAndPuddlesAreNotSeas) {
    // The area above a height of z is (1 - z) / 2, by Archimedes.
    const Grid& grid = Grid::of(64);
    Field height_m = make_field(grid, [&](std::size_t cell) { return 1000 * grid.centres[cell].z; });
    const Cell puddle = grid.cell_at({0, 0, 1});
    height_m[puddle] = -500;
    set_sea_level(grid, 0.3, height_m);
    EXPECT_NEAR(height_m[grid.cell_at({0, 0, -1})], -1400, 11);
    EXPECT_GT(height_m[puddle], 0);
}

}  // namespace
}  // namespace terrella::test
