#include "sphere/fields.h"

#include <numeric>

#include "base/numbers.h"
#include "sphere/field_stack.h"
#include "sphere/healpix.h"
#include "support/support.h"

namespace terrella::test {
namespace {

Field white_noise(const Grid& grid, std::uint64_t seed) {
    return make_field(grid, [&](std::size_t cell) { return Key(seed)[cell].between(-1, 1); });
}

float gentle(Vec3f at) {
    return at.x * at.y + 0.5F * at.z - 0.3F * at.y;
}

Field gentle_field(const Grid& grid) {
    return make_field(grid, [&](std::size_t cell) { return gentle(grid.centres[cell]); });
}

Field sampled(int nside, const Field& field, const std::vector<Vec3f>& directions) {
    Points points(directions.size());
    for (std::size_t i = 0; i < points.size(); ++i) points.set(i, directions[i]);
    Field values(points.size());
    FieldStack(nside, {&field}).sample(points, {values});
    return values;
}

float largest_difference(const Field& a, const Field& b) {
    EXPECT_EQ(a.size(), b.size());
    float largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const float difference = std::abs(a[i] - b[i]);
        largest = std::isnan(difference) ? HUGE_VALF : std::max(largest, difference);
    }
    return largest;
}

TEST(FieldStack, PassesThroughTheCells) {
    for (const int nside : {2, 4, 32}) {
        const Grid& grid = Grid::of(nside);
        const Field field = white_noise(grid, 1);
        EXPECT_LT(largest_difference(sampled(nside, field, grid.centres), field), 1e-5);
    }
}

TEST(FieldStack, ReproducesASmoothFunction) {
    const Grid& fine = Grid::of(128);
    const Field exact = gentle_field(fine);
    const Field found = sampled(32, gentle_field(Grid::of(32)), fine.centres);
    // Grid lines bend where polar faces meet, so the error there is of first order in the cell size.
    EXPECT_LT(largest_difference(found, exact), 0.2 * Grid::of(32).cell_size);
    for (Cell cell = 0; cell < fine.size(); ++cell) {
        if (std::abs(fine.centres[cell].z) > 0.6F) continue;
        ASSERT_NEAR(found[cell], exact[cell], 2e-5);
    }
}

/// Walks every edge of every face, corners included, and compares each point with others just beside it.
TEST(FieldStack, IsContinuousAcrossFacesPolesAndThreeFaceCorners) {
    std::vector<Vec3f> on_edge, beside;
    for (int face = 0; face < healpix::face_count; ++face) {
        for (int step = 0; step <= 64; ++step) {
            const double t = step / 64.0;
            for (const auto& [x, y] : {std::pair{t, 0.0}, {t, 1.0}, {0.0, t}, {1.0, t}}) {
                const Vec3 point = healpix::direction_of({face, x, y});
                for (std::size_t i = 0; i < 8; ++i) {
                    on_edge.push_back(point.as<float>());
                    beside.push_back(
                        normalized(point + spiral_direction(i, 8).as<double>() * 1e-5).as<float>());
                }
            }
        }
    }
    for (const int nside : {2, 8}) {
        const Field field = white_noise(Grid::of(nside), 2);
        EXPECT_LT(largest_difference(sampled(nside, field, on_edge), sampled(nside, field, beside)), 1e-3)
            << nside;
    }
}

TEST(FieldStack, KeepsAConstantConstant) {
    const Field found = sampled(4, Field(Grid::of(4).size(), 7), Grid::of(32).centres);
    EXPECT_LT(largest_difference(found, Field(found.size(), 7)), 1e-5);
}

TEST(FieldStack, FieldsStackedTogetherMatchEachAloneAtAnyWidth) {
    const Grid& grid = Grid::of(8);
    const Field a = white_noise(grid, 1), b = white_noise(grid, 2), c = white_noise(grid, 3);
    std::vector<Vec3f> directions(1003);
    Points points(directions.size());
    for (std::size_t i = 0; i < points.size(); ++i) points.set(i, directions[i] = random_direction(Key(i)));

    expect_repeatable([&] {
        std::vector<Field> out(5, Field(points.size()));
        FieldStack(8, {&a, &b, &c}).sample(points, {out[0], out[1]});
        EXPECT_TRUE(out[1] == sampled(8, b, directions));
        FieldStack(8, {&a, &a, &b, &a, &c, &b}).sample(points, {out[0], out[1], out[2], out[3], out[4]});
        EXPECT_TRUE(out[2] == sampled(8, b, directions));
        EXPECT_TRUE(out[4] == sampled(8, c, directions));
        return bytes_of(out[0]);
    });
}

TEST(Fields, SmoothingSharesASpikeAmongNineCells) {
    const Grid& grid = Grid::of(8);
    Field spike(grid.size()), expected(grid.size());
    spike[0] = 9;
    expected[0] = 1;
    for (const Cell neighbour : grid.neighbours[0]) expected[neighbour] = 1;
    EXPECT_LT(largest_difference(smoothed(grid, spike, 1), expected), 1e-6);
}

TEST(Fields, ResamplingAveragesDownAndInterpolatesUp) {
    const Grid& fine = Grid::of(64);
    const Grid& coarse = Grid::of(16);
    const Field counting = make_field(fine, [](std::size_t cell) { return to_float(cell); });
    EXPECT_EQ(resampled(counting, fine, coarse)[3], 3 * 16 + 7.5F);
    EXPECT_TRUE(resampled(counting, fine, fine) == counting);
    EXPECT_LT(largest_difference(resampled(gentle_field(coarse), coarse, fine), gentle_field(fine)), 0.015);
}

TEST(Fields, BlurringKeepsLargeFeaturesAndDropsSmallOnes) {
    const Grid& grid = Grid::of(128);
    const Field smooth = gentle_field(grid);
    const Field speckle = white_noise(grid, 4);
    const Field both = make_field(grid, [&](std::size_t cell) { return smooth[cell] + speckle[cell]; });
    EXPECT_LT(largest_difference(blurred(grid, both, 16), smooth), 0.13);
    expect_repeatable([&] { return bytes_of(blurred(grid, both, 16)); });
}

TEST(Fields, LevelIsExceededByExactlyTheFraction) {
    std::vector<float> shuffled(20000), rising(20000), striped(20000);
    std::iota(rising.begin(), rising.end(), 0.0F);
    for (std::size_t i = 0; i < shuffled.size(); ++i) {
        shuffled[i] = to_float(i * 7919 % shuffled.size());
        // Misleads a sample that takes every 61st value.
        striped[i] = to_float(i % 61 == 0 ? 100000 + i : i);
    }
    for (const auto& values : {shuffled, rising, striped, {3.0F, 1.0F, 2.0F}}) {
        for (const double fraction : {0.0, 0.001, 0.29, 0.5, 0.999, 1.0}) {
            const float level = level_exceeded_by(values, fraction);
            EXPECT_EQ(std::count_if(values.begin(), values.end(), [&](float value) { return value > level; }),
                      std::lround(fraction * to_double(values.size())));
        }
    }
}

TEST(Fields, GradientOfAPlaneIsItsNormalAlongTheGround) {
    const Grid& grid = Grid::of(32);
    const Vec3f normal{0.6F, 0, 0.8F};
    const Field field = make_field(grid, [&](std::size_t cell) { return dot(grid.centres[cell], normal); });
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Vec3f expected = normal - grid.centres[cell] * field[cell];
        ASSERT_LT(length(gradient(grid, field, cell) - expected), 0.02F) << cell;
    }
}

}  // namespace
}  // namespace terrella::test
