#include "sphere/healpix.h"

#include <healpix_base.h>

#include "base/numbers.h"
#include "sphere/equirectangular.h"
#include "sphere/grid.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using healpix::Index;

Healpix_Base2 oracle(std::int64_t nside) {
    return {nside, NEST, SET_NSIDE};
}

Index oracle_index_at(Vec3 direction, std::int64_t nside) {
    return oracle(nside).vec2pix({direction.x, direction.y, direction.z});
}

void expect_cell_agrees(Index index, std::int64_t nside) {
    SCOPED_TRACE(testing::Message() << "cell " << index << " of nside " << nside);
    const vec3 centre = oracle(nside).pix2vec(index);
    const Vec3 expected{centre.x, centre.y, centre.z};
    EXPECT_LT(length(healpix::centre_of(index, nside) - expected), 1e-14);
    EXPECT_EQ(healpix::index_at(expected, nside), index);

    fix_arr<int64, 8> neighbours;
    oracle(nside).neighbors(index, neighbours);
    const auto found = healpix::neighbours_of(index, nside);
    for (std::size_t i = 0; i < 8; ++i) EXPECT_EQ(found[i], neighbours[i]);
}

TEST(Healpix, EveryCoarseCellAgreesWithHealpixCxx) {
    for (const int nside : {1, 2, 4, 8, 16}) {
        for (Index index = 0; index < healpix::cell_count(nside); ++index) expect_cell_agrees(index, nside);
    }
}

TEST(Healpix, CornersAndEdgesOfFacesAgreePast32Bits) {
    for (const std::int64_t nside : {1 << 15, 1 << 20, 1 << 29}) {
        ASSERT_GT(healpix::cell_count(nside), Index{1} << 32);
        const std::array<std::int64_t, 6> steps{0, 1, nside / 3, nside / 2, nside - 2, nside - 1};
        for (int face = 0; face < healpix::face_count; ++face) {
            for (std::size_t i = 0; i < 36; ++i) {
                const healpix::FaceCell cell{face, steps[i / 6], steps[i % 6]};
                const Index index = healpix::index_of(cell, nside);
                EXPECT_EQ(index, oracle(nside).xyf2pix(to_int(cell.x), to_int(cell.y), face));
                expect_cell_agrees(index, nside);
            }
        }
    }
}

TEST(Healpix, RandomDirectionsOfAnyLengthAgree) {
    for (std::uint64_t i = 0; i < 20000; ++i) {
        const Vec3 direction = random_direction(Key(i)).as<double>() * Key(i)["length"].between(0.1F, 9);
        const std::int64_t nside = std::int64_t{1} << (i % 25);
        ASSERT_EQ(healpix::index_at(direction, nside), oracle_index_at(direction, nside)) << i;
    }
}

TEST(Healpix, PolesAgree) {
    for (const std::int64_t nside : {1, 256, 1 << 29}) {
        for (const double z : {-1, 1}) {
            EXPECT_EQ(healpix::index_at({0, 0, z}, nside), oracle_index_at({0, 0, z}, nside));
            for (int lon_deg = -175; lon_deg < 180; lon_deg += 50) {
                const Vec3 beside = direction_of({z * (90 - 1e-6), to_double(lon_deg)});
                EXPECT_EQ(healpix::index_at(beside, nside), oracle_index_at(beside, nside));
            }
        }
    }
}

TEST(Healpix, APointOnAnEdgeFallsInACellThatTouchesIt) {
    std::vector<Vec3> points{{1, -1e-300, 0}, {0.6, -1e-17, 0.8}, {-1, -0.0, 0}};
    for (int face = 0; face < healpix::face_count; ++face) {
        for (int i = 0; i < 25; ++i) {
            points.push_back(healpix::direction_of({face, i % 5 * 0.25, (i - i % 5) * 0.05}));
        }
    }
    for (const Vec3 point : points) {
        const Vec3 centre = healpix::centre_of(healpix::index_at(point, 64), 64);
        EXPECT_LT(length(centre - point), 1.001 * oracle(64).max_pixrad());
    }
}

TEST(Grid, HoldsTheCentresAndNeighboursOfHealpixCxx) {
    for (const int nside : {2, 4, 32}) {
        const Grid& grid = Grid::of(nside);
        ASSERT_EQ(grid.size(), 12 * nside * nside);
        EXPECT_NEAR(square(grid.cell_size) * to_float(grid.size()), 4 * pi, 1e-5);
        for (Cell cell = 0; cell < grid.size(); ++cell) {
            const vec3 centre = oracle(nside).pix2vec(cell);
            ASSERT_LT(length(grid.centres[cell].as<double>() - Vec3{centre.x, centre.y, centre.z}), 1e-7);
            ASSERT_EQ(grid.cell_at(grid.centres[cell]), cell);
            fix_arr<int64, 8> ring;
            oracle(nside).neighbors(cell, ring);
            for (std::size_t i = 0; i < 8; ++i) {
                ASSERT_EQ(grid.neighbours[cell][i], ring[i] < 0 ? cell : ring[i]);
            }
        }
    }
}

TEST(Grid, CellsNearAreThoseASearchOfAllWouldFind) {
    for (std::uint64_t i = 0; i < 400; ++i) {
        const Grid& grid = Grid::of(i % 4 == 0 ? 2 : 32);
        const Vec3f from = i < 8 ? Vec3f{0, 0, i < 4 ? 1.0F : -1.0F} : random_direction(Key(i));
        const float radius_rad = 3.3F * std::pow(Key(i)["radius"].unit(), 4.0F);
        std::vector<int> times_found(grid.size());
        for (const Cell cell : grid.cells_near(from, radius_rad)) ++times_found[cell];
        for (Cell cell = 0; cell < grid.size(); ++cell) {
            const Vec3f to = grid.centres[cell];
            const float angle_rad = std::atan2(length(cross(from, to)), dot(from, to));
            if (std::abs(angle_rad - radius_rad) < 1e-4) continue;
            ASSERT_EQ(times_found[cell], angle_rad < radius_rad ? 1 : 0) << "search " << i;
        }
    }
}

TEST(Grid, RegionsJoinAcrossFaces) {
    const Grid& grid = Grid::of(16);
    const auto caps =
        connected_regions(grid, [&](Cell cell) { return std::abs(grid.centres[cell].z) > 0.51F; });
    ASSERT_EQ(caps.size(), 2);
    EXPECT_EQ(caps[0].size(), caps[1].size());
    EXPECT_NEAR(to_double(caps[0].size()) / to_double(grid.size()), 0.245, 0.011);
}

void expect_near(Vec3 found, Vec3 expected, double tolerance = 1e-14) {
    EXPECT_LT(length(found - expected), tolerance) << found.x << ' ' << found.y << ' ' << found.z;
}

TEST(Geometry, FollowsTheStatedAxes) {
    expect_near(direction_of({0, 0}), {1, 0, 0});
    expect_near(direction_of({0, 90}), {0, 1, 0});
    expect_near(direction_of({90, 0}), {0, 0, 1});
    const LatLon place = place_of(direction_of({-33, -151}) * 5);
    EXPECT_NEAR(place.lat_deg, -33, 1e-12);
    EXPECT_NEAR(place.lon_deg, -151, 1e-12);
    expect_near(Compass(Vec3{1, 0, 0}).east, {0, 1, 0});
    expect_near(Compass(Vec3{1, 0, 0}).north, {0, 0, 1});
    expect_near(Compass(Vec3{0, 0, 1}).north, {-1, 0, 0});
    expect_near(rotated({1, 0, 1}, {0, 0, 1}, pi_f / 2).as<double>(), {0, 1, 1}, 1e-6);
}

TEST(Geometry, RandomAndSpiralDirectionsCoverTheSphereEvenly) {
    std::array<double, 12> random{}, spiral{};
    for (std::size_t i = 0; i < 12000; ++i) {
        ++random[to_size(healpix::index_at(random_direction(Key(i)).as<double>(), 1))];
        ++spiral[to_size(healpix::index_at(spiral_direction(i, 12000).as<double>(), 1))];
    }
    EXPECT_THAT(random, testing::Each(testing::DoubleNear(1000, 110)));
    EXPECT_THAT(spiral, testing::Each(testing::DoubleNear(1000, 15)));
}

TEST(Equirectangular, IsCellCentredAndWrapsRoundAndOverThePoles) {
    const Equirectangular raster(8, 4);
    Directions found;
    raster.directions(Tile{0, 0, 8, 4}.with_margin(), found);
    ASSERT_EQ(found.size(), 10 * 6);
    expect_near(found[11], direction_of({67.5, -157.5}));
    expect_near(found[48], direction_of({-67.5, 157.5}));
    expect_near(found[10], direction_of({67.5, 157.5}));
    expect_near(found[19], direction_of({67.5, -157.5}));
    expect_near(found[1], direction_of({67.5, 22.5}));
    expect_near(found[51], direction_of({-67.5, 22.5}));
    EXPECT_DOUBLE_EQ(raster.spacing_m(4), pi);
    EXPECT_DOUBLE_EQ(Equirectangular(8, 2).spacing_m(4), 2 * pi);
}

}  // namespace
}  // namespace terrella::test
