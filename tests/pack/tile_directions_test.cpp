#include "pack/tile_directions.h"

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace terrella::test {
namespace {

Vec3 sample_of(const Directions& directions, std::size_t res, std::size_t column, std::size_t row) {
    return directions[row * res + (row % 2 == 0 ? column : res - 1 - column)];
}

void expect_cell_centres(TileId tile, std::size_t res) {
    TileDirections samples(res);
    const Directions& directions = samples.of(tile);
    ASSERT_EQ(directions.size(), res * res);
    const healpix::FaceCell cell = tile.cell();
    const auto along = [&](std::int64_t start, std::size_t index) {
        return (to_double(start) + (to_double(index) + 0.5) / to_double(res)) / to_double(tile.nside());
    };
    for (std::size_t row = 0; row < res; ++row) {
        for (std::size_t column = 0; column < res; ++column) {
            const Vec3 expected =
                healpix::direction_of({cell.face, along(cell.x, column), along(cell.y, row)});
            ASSERT_LT(length(sample_of(directions, res, column, row) - expected), 1e-13)
                << tile.level << '/' << tile.index;
        }
    }
}

TEST(TileDirections, AreCellCentresInEveryCoarseTileAndAtThePoles) {
    for_each_simd_target([] {
        for (const std::size_t res : {1U, 2U, 7U, 25U, 32U}) {
            for (int level = 0; level <= 2; ++level) {
                for (healpix::Index index = 0; index < 12 << 2 * level; ++index)
                    expect_cell_centres({level, index}, res);
            }
            expect_cell_centres({13, (1 << 26) - 1}, res);
            expect_cell_centres({13, 11 << 26}, res);
        }
    });
}

TEST(TileDirections, MatchTheGamesExporter) {
    SKIP_WITHOUT_SHARED("data/dshp/directions.json");
    for (const auto& tile : nlohmann::json::parse(read_bytes(shared_path("data/dshp/directions.json")))) {
        const std::size_t res = tile["tile_res"];
        TileDirections samples(res);
        const Directions& directions =
            samples.of({std::countr_zero(tile["nside"].get<unsigned>()), tile["ipix"]});
        for (std::size_t row = 0; row < res; ++row) {
            for (std::size_t column = 0; column < res; ++column) {
                const Vec3 expected = direction_of({tile["lat"][row][column], tile["lon"][row][column]});
                ASSERT_LT(length(sample_of(directions, res, column, row) - expected), 1e-10);
            }
        }
    }
}

}  // namespace
}  // namespace terrella::test
