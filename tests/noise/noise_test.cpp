#include "noise/noise.h"

#include <cmath>

#include "base/numbers.h"
#include "support/support.h"

namespace terrella::test {
namespace {

struct Cloud {
    std::vector<float> x, y, z;
};

Cloud scattered(std::size_t count) {
    Cloud cloud;
    for (std::size_t i = 0; i < count; ++i) {
        cloud.x.push_back(Key(i)["x"].between(-50, 50));
        cloud.y.push_back(Key(i)["y"].between(-50, 50));
        cloud.z.push_back(Key(i)["z"].between(-50, 50));
    }
    return cloud;
}

double mean_product(const std::vector<float>& a, const std::vector<float>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum / to_double(a.size());
}

double correlation(const std::vector<float>& a, const std::vector<float>& b) {
    return mean_product(a, b) / std::sqrt(mean_product(a, a) * mean_product(b, b));
}

Cloud shifted(Cloud cloud, float east) {
    for (float& x : cloud.x) x += east;
    return cloud;
}

TEST(Noise, HasTheStatedMeanAndSpreadForAnyOctaves) {
    const Cloud cloud = scattered(100000);
    for (const bool ridged : {false, true}) {
        for (const int octaves : {1, 3, 8}) {
            const auto values = Noise{.key = Key(1), .octaves = octaves, .ridged = ridged}.at(cloud);
            const double mean = mean_product(values, std::vector<float>(values.size(), 1));
            SCOPED_TRACE(testing::Message() << octaves << (ridged ? " ridged" : " plain"));
            EXPECT_NEAR(mean, 0, 0.01);
            EXPECT_NEAR(std::sqrt(mean_product(values, values) - square(mean)), 0.39, 0.02);
        }
    }
}

TEST(Noise, IsContinuous) {
    // Along a line that crosses some thousands of lattice cells, a tear would show as a large step.
    Cloud line;
    for (int i = -200000; i < 200000; ++i) {
        line.x.push_back(to_float(i) * 1e-3F);
        line.y.push_back(to_float(i) * 0.618e-3F);
        line.z.push_back(to_float(i) * -0.414e-3F);
    }
    const auto values = Noise{Key(2)}.at(line);
    for (std::size_t i = 1; i < values.size(); ++i) ASSERT_NEAR(values[i], values[i - 1], 0.01) << i;
}

TEST(Noise, HillsHaveTheStatedSize) {
    const Cloud cloud = scattered(20000);
    const Noise noise{.key = Key(3), .frequency = 4};
    const auto likeness = [&](float east) {
        return correlation(noise.at(cloud), noise.at(shifted(cloud, east / 4)));
    };
    EXPECT_GT(likeness(0.1F), 0.8);
    EXPECT_LT(likeness(0.75F), -0.05);
    EXPECT_NEAR(likeness(3), 0, 0.03);
}

TEST(Noise, KeysAndWarpAxesAreIndependent) {
    const Cloud cloud = scattered(20000);
    EXPECT_NEAR(correlation(Noise{Key(1)}.at(cloud), Noise{Key(2)}.at(cloud)), 0, 0.03);

    Cloud moves = Noise{Key(1)}.warp(cloud, 2);
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        moves.x[i] -= cloud.x[i];
        moves.z[i] -= cloud.z[i];
    }
    EXPECT_NEAR(correlation(moves.x, moves.z), 0, 0.03);
    EXPECT_NEAR(std::sqrt(mean_product(moves.z, moves.z)), 2 * 0.39, 0.04);
}

TEST(Noise, DependsOnPositionAlone) {
    const Cloud cloud = scattered(1001);
    for (const bool ridged : {false, true}) {
        const Noise noise{.key = Key(4), .frequency = 2.5F, .octaves = 6, .ridged = ridged};
        expect_repeatable([&] { return bytes_of(noise.at(cloud)); });
        EXPECT_EQ(noise.at(Cloud{{cloud.x[13]}, {cloud.y[13]}, {cloud.z[13]}})[0], noise.at(cloud)[13]);
    }
}

}  // namespace
}  // namespace terrella::test
