#include <map>

#include "sphere/fields.h"
#include "support/support.h"
#include "valleys/hillsides.h"
#include "valleys/network.h"
#include "valleys/refine.h"
#include "valleys/texture.h"

namespace terrella::test {
namespace {

TEST(Cube, ASquareHoldsItsOwnCentreAndIsNearlyAsLargeAsAnyOther) {
    for (std::size_t i = 0; i < 2000; ++i) {
        const Vec3 direction = normalized(spiral_direction(i, 2000).as<double>());
        const cube::Square square = cube::Square::holding(direction, 1000);
        ASSERT_EQ(cube::Square::holding(square.centre(), 1000), square);
        ASSERT_TRUE(cube::Region(square).is_within(1e-12, direction));
        const Vec3 corner = cube::direction_of(square.face, square.x / 1000.0, square.y / 1000.0);
        const Vec3 along_x =
            cube::direction_of(square.face, (square.x + 1) / 1000.0, square.y / 1000.0) - corner;
        const Vec3 along_y =
            cube::direction_of(square.face, square.x / 1000.0, (square.y + 1) / 1000.0) - corner;
        ASSERT_NEAR(length(cross(along_x, along_y)) / (4 * pi / 6e6), 1, 0.3);
    }
}

TEST(Cache, StaysWithinItsBytesAndKeepsWhatWasLastUsed) {
    struct Megabyte {
        int number = 0;
        [[nodiscard]] static std::size_t bytes() { return 1000000; }
    };
    Cache<int, Megabyte> cache(3500000);
    int made = 0;
    for (const int number : {1, 2, 3, 1, 4, 1, 3, 2}) {
        EXPECT_EQ(cache.get(number, [&] { return ++made, Megabyte{number}; })->number, number);
        EXPECT_LE(cache.bytes(), 3500000);
    }
    EXPECT_EQ(made, 5) << "only 2 was forgotten";
}

/// A planet that slopes from the north pole to the south.
class Tilted : public testing::Test {
protected:
    Tilted() {
        const Field bed_m =
            make_field(grid, [&](std::size_t cell) { return 5000 + 4000 * grid.centres[cell].z; });
        const auto all = [&](float value) { return Field(grid.size(), value); };
        Catchments cells{{},
                         bed_m,
                         all(200),
                         all(1e4F),
                         all(100),
                         all(0.01F),
                         all(no_lake_m),
                         all(0),
                         std::vector<std::uint8_t>(grid.size(), 1)};
        for (Cell cell = 0; cell < grid.size(); ++cell) {
            const Cell lowest =
                std::ranges::min(grid.neighbours[cell], {}, [&](Cell other) { return bed_m[other]; });
            cells.receiver.push_back(bed_m[lowest] < bed_m[cell] ? lowest : cell);
        }
        network.emplace(grid, cells, scales, 0, 1 << 26);
    }

    const Grid& grid = Grid::of(64);
    std::vector<Scale> scales = scales_of(grid.nside, 6e6, Key(1));
    std::optional<Network> network;
};

/// Each tract makes its neighbours' streams for itself, so they must make the same ones.
TEST_F(Tilted, EveryReachFallsToOneThatItsOwnTractAlsoHas) {
    for (const Scale& scale : scales) {
        if (!scale.has_valleys) break;
        for (const Vec3 place : {Vec3{1, 1, 1}, Vec3{1, 0, 0}, Vec3{1, -1, 0.3}}) {
            const cube::Square own = cube::Square::holding(place, scale.tracts());
            std::map<cube::Square, std::vector<Reach>> tracts;
            const std::vector<Reach> reaches = network->reaches_starting_in(own, scale);
            EXPECT_NEAR(to_double(reaches.size()) / square(Scale::tract_cells), 1, 0.5)
                << "about one to a cell";
            for (const Reach& reach : reaches) {
                ASSERT_GT(reach.from.bed_m, reach.to.bed_m);
                const cube::Square below = cube::Square::holding(reach.to.place, scale.tracts());
                if (!tracts.contains(below)) tracts[below] = network->reaches_starting_in(below, scale);
                ASSERT_TRUE(std::ranges::any_of(tracts[below],
                                                [&](const Reach& next) {
                                                    return next.from.place == reach.to.place &&
                                                           next.from.bed_m == reach.to.bed_m;
                                                }))
                    << "level " << scale.level;
            }
        }
    }
}

TEST_F(Tilted, TheGroundMeetsAStreamAndInARangeRisesFromItAtTheHillsidesSlope) {
    const Scale& scale = network->valley_scale(scales.back());
    const cube::Square tract = cube::Square::holding({1, 0.01, 0.01}, scale.tracts());
    const Vec3 middle = tract.centre();
    const Compass compass(middle);
    const auto node_at = [&](double cells_east) {
        return Node{scale.snapped(normalized(middle + compass.east * (cells_east * scale.cell_rad))), 100,
                    400};
    };
    const std::array level_stream{Reach{node_at(-1), node_at(1)}};
    const ReachIndex index(level_stream, scale, tract, {Scale::support, 0});
    for (const double cells_north : {0.0, 0.25, 0.5}) {
        const Vec3 place = normalized(middle + compass.north * (cells_north * scale.cell_rad));
        constexpr int plots = ReachIndex::tract_plots;
        const cube::Square plot = cube::Square::holding(place, scale.tracts() * plots);
        Plotted plotted{Points(1), {{to_size(plot.y % plots * plots + plot.x % plots), 0, 1}}};
        plotted.offsets.set(0, (place - index.origin()).as<float>());
        Hillsides ground;
        hang_hillsides(index, scale, plotted, false, ground);
        const double rise_m = scale.slope_for(400) * cells_north * scale.cell_m;
        EXPECT_NEAR(ground.height_m[0], 100 + rise_m, 0.1 + 0.06 * rise_m);
    }
}

TEST_F(Tilted, ASmallStreamCutsANotchButAWideFloorEndsInNoStep) {
    const Scale& scale = network->valley_scale(scales.back());
    const auto steepest_beside = [&](float floor_m) {
        // Level ground, at one place, as if it lay each metre further from the floor.
        constexpr std::size_t count = 200;
        const auto all = [](float value) { return Field(count, value); };
        Hillsides level{all(500),       all(200), all(0),       all(floor_m / scale.cell_m),
                        all(no_lake_m), all(0),   Points(count)};
        for (std::size_t i = 0; i < count; ++i) level.from_floor[i] = to_float(i) / scale.cell_m;
        FineGround ground;
        finish_ground({scale, {1, 0, 0}, scale.radius_m, 1, 0, 1, true}, Points(count), all(0), level,
                      nullptr, ground);
        float steepest = 0;
        for (std::size_t i = 1; i < count; ++i)
            steepest = std::max(steepest, ground.height_m[i] - ground.height_m[i - 1]);
        return steepest;
    };
    EXPECT_GT(steepest_beside(8), 0.2);
    EXPECT_LT(steepest_beside(100), 0.05);
}

}  // namespace
}  // namespace terrella::test
