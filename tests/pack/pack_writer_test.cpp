#include <set>

#include "pack/forecast.h"
#include "pack/pack_terrain.h"
#include "packing.h"

namespace terrella::test {
namespace {

/// The game's rule, a sample at a time, in whole-face coordinates.
class PlainReader {
public:
    explicit PlainReader(const PackFile& pack) : pack_(pack), res_(to_int(pack.layout().tile_res)) {}

    [[nodiscard]] double height_m(int level, healpix::FacePoint point) const {
        const auto tile_of = [&](double along) { return to_int(along * (1 << level)); };
        while (tile(level, point.face, tile_of(point.x), tile_of(point.y)) == nullptr) --level;
        const double column = point.x * (res_ << level) - 0.5;
        const double row = point.y * (res_ << level) - 0.5;
        double share = 0;
        for (const int x : {to_int(std::floor(column)), to_int(std::floor(column)) + 1}) {
            for (const int y : {to_int(std::floor(row)), to_int(std::floor(row)) + 1}) {
                const auto into = [&](int index, int own) {
                    return std::clamp(index, own * res_, own * res_ + res_ - 1);
                };
                const bool is_stored = std::min(x, y) >= 0 && std::max(x, y) < res_ << level &&
                                       tile(level, point.face, x / res_, y / res_) != nullptr;
                const float value = is_stored ? sample(level, point.face, x, y)
                                              : sample(level, point.face, into(x, tile_of(point.x)),
                                                       into(y, tile_of(point.y)));
                share += value * (1 - std::abs(x - column)) * (1 - std::abs(y - row));
            }
        }
        return share * pack_.manifest().range.span_m() + pack_.manifest().range.min_m;
    }

private:
    [[nodiscard]] const std::uint8_t* tile(int level, int face, int x, int y) const {
        return pack_.tiles().find({level, healpix::index_of({face, x, y}, 1 << level)});
    }

    [[nodiscard]] float sample(int level, int face, int x, int y) const {
        const std::uint8_t* bytes = tile(level, face, x / res_, y / res_);
        const int index = y % res_ * res_ + x % res_;
        if (pack_.layout().encoding == Encoding::float32) return reinterpret_cast<const float*>(bytes)[index];
        return to_float(reinterpret_cast<const std::uint16_t*>(bytes)[index] / 65535.0);
    }

    const PackFile& pack_;
    int res_;
};

std::vector<healpix::FacePoint> samples_of(TileId tile, std::size_t res) {
    const healpix::FaceCell cell = tile.cell();
    const auto along = [&](std::int64_t start, std::size_t index) {
        return (to_double(start) + (to_double(index) + 0.5) / to_double(res)) / to_double(tile.nside());
    };
    std::vector<healpix::FacePoint> points;
    for (std::size_t at = 0; at < res * res; ++at)
        points.push_back({cell.face, along(cell.x, at % res), along(cell.y, at / res)});
    return points;
}

class PackWriter : public testing::Test {
protected:
    /// Of `tile`, when the game wants `level`.
    [[nodiscard]] double worst_error_m(const PackFile& pack, TileId tile, int level) const {
        const std::vector<healpix::FacePoint> points = samples_of(tile, pack.layout().tile_res);
        std::vector<Vec3> directions(points.size());
        std::ranges::transform(points, directions.begin(), healpix::direction_of);
        const std::vector<float> true_m = heights_at(*terrain, directions);
        const HeightRange range = pack.manifest().range;
        double worst_m = 0;
        for (std::size_t at = 0; at < points.size(); ++at) {
            const double wanted_m = std::clamp<double>(true_m[at], range.min_m, range.max_m);
            worst_m = std::max(worst_m, std::abs(PlainReader(pack).height_m(level, points[at]) - wanted_m));
        }
        return worst_m;
    }

    void expect_bounded_and_least(const PackRecipe& recipe, double bound_m) const {
        const WrittenPack written = pack_to(recipe, path);
        const PackFile pack(path);
        for (TileId tile{0, 0}; tile.level <= recipe.layout.finest; ++tile.level) {
            for (tile.index = 0; tile.index < healpix::cell_count(tile.nside()); ++tile.index) {
                ASSERT_LE(worst_error_m(pack, tile, tile.level), bound_m) << tile.level << '/' << tile.index;
                if (tile.level == 0 || pack.tiles().find(tile) == nullptr) continue;
                ASSERT_GT(worst_error_m(pack, tile, tile.level - 1), bound_m - 1e-3)
                    << tile.level << '/' << tile.index;
            }
        }
        EXPECT_GT(written.stored_by_level.back(), 0);
        EXPECT_LT(written.stored_by_level.back(), Layout::tiles_in(recipe.layout.finest) * 3 / 4);
    }

    std::unique_ptr<Terrain> terrain = hills();
    TemporaryFolder folder;
    Path path = folder / "heights.pack";
};

TEST_F(PackWriter, BoundsEverySampleAndStoresNoTileThatItNeedNot) {
    for (const auto& [res, finest] : {std::pair(25U, 3), {32U, 3}, {7U, 5}, {2U, 5}, {1U, 5}}) {
        SCOPED_TRACE(res);
        expect_bounded_and_least(recipe_for(*terrain, res, finest, 1), 1);
    }
    expect_bounded_and_least(recipe_for(*terrain, 9, 4, 0.05, Encoding::float32), 0.05);
}

TEST_F(PackWriter, SettlesForHalfAStepWhereTheRangeIsTooWide) {
    PackRecipe recipe = recipe_for(*terrain, 8, 4, 1);
    recipe.manifest.range = {-200, 10 * 65535 - 200};
    EXPECT_NEAR(recipe.bound_m(), 5.3, 0.05);
    expect_bounded_and_least(recipe, recipe.bound_m());
}

TEST_F(PackWriter, ClampsAndCountsHeightsBeyondAPinnedRange) {
    PackRecipe recipe = recipe_for(*terrain, 8, 4, 1);
    EXPECT_EQ(pack_to(recipe, path).overflow.samples, 0);
    recipe.manifest.range = {-200, 500};
    expect_bounded_and_least(recipe, 1);
    const Overflow overflow = pack_to(recipe, path).overflow;
    EXPECT_GT(overflow.samples, 100);
    EXPECT_EQ(overflow.heights.max_m, 900);
}

TEST_F(PackWriter, RoundsHalvesToEven) {
    const auto flat = Drawing().ring(500, {0, 0}, 5, 4).terrain();
    PackRecipe recipe = recipe_for(*flat, 3, 2, 1);
    recipe.manifest.range = {0, 1000};
    EXPECT_THAT(pack_to(recipe, path).stored_by_level, testing::ElementsAre(12, 0, 0));
    EXPECT_TRUE(read_bytes(path).ends_with(std::string_view("\x00\x80\x00\x80", 4)));
}

TEST_F(PackWriter, GivesTheSameBytesEverywhere) {
    expect_repeatable([&] {
        pack_to(recipe_for(*terrain, 25, 3, 1), path);
        return read_bytes(path);
    });
}

TEST_F(PackWriter, GoesOnFromAnyCheckpointToTheSameBytes) {
    PackRecipe recipe = recipe_for(*terrain, 5, 4, 1);
    recipe.manifest.range.max_m = 500;
    const WrittenPack whole = pack_to(recipe, path);
    const std::string bytes = read_bytes(path);
    for (const std::size_t last_tile : {12U, 13U, 500U, 3000U, 4092U}) {
        std::optional<Checkpoint> saved;
        PackWriting how;
        how.save = [&](const Checkpoint& checkpoint) { saved = checkpoint; };
        how.time_between_saves = {};
        how.progress = [&](std::size_t done, std::size_t) {
            if (done >= last_tile) throw Error("cut short");
        };
        const auto write = [&](const PackWriting& writing) {
            AtomicFile file(path, "job");
            WrittenPack written = write_pack(recipe, file, writing);
            file.commit();
            return written;
        };
        EXPECT_THROW(write(how), Error);
        ASSERT_TRUE(saved);
        const WrittenPack resumed = write({.start = saved});
        EXPECT_TRUE(read_bytes(path) == bytes) << last_tile;
        EXPECT_EQ(resumed.stored_by_level, whole.stored_by_level);
        EXPECT_EQ(resumed.overflow.samples, whole.overflow.samples);
    }
}

TEST_F(PackWriter, GivesANewVersionForAnyChange) {
    std::set<std::string> versions;
    const auto add = [&](const PackRecipe& recipe) { versions.insert(pack_to(recipe, path).data_version); };
    PackRecipe recipe = recipe_for(*terrain, 8, 2, 1);
    add(recipe);
    add(recipe);
    EXPECT_EQ(versions.size(), 1);
    add(recipe_for(*terrain, 8, 2, 1.000001));
    add(recipe_for(*terrain, 9, 2, 1));
    add(recipe_for(*terrain, 8, 3, 1));
    add(recipe_for(*terrain, 8, 2, 1, Encoding::float32));
    add(recipe_for(*Drawing().scatter(Key(1), 9, {0, 0}, 20).terrain(), 8, 2, 1));
    add(recipe_for(*Drawing().scatter(Key(2), 9, {0, 0}, 20).terrain(), 8, 2, 1));
    recipe.manifest.radius_m += 1;
    add(recipe);
    EXPECT_EQ(versions.size(), 8);
}

TEST_F(PackWriter, KeepsItsVersionsSoThatPlayersKeepTheirDownloads) {
    const auto flat = Drawing().ring(500, {0, 0}, 5, 4).terrain();
    EXPECT_EQ(pack_to(recipe_for(*flat, 32, 5, 0), path).data_version, "0b6b53a630cc4b5f");
}

TEST_F(PackWriter, IsForecastExactlyFromEveryTileAndRoughlyFromSome) {
    const PackRecipe recipe = recipe_for(*terrain, 6, 5, 1);
    const std::vector<std::uint64_t> stored = pack_to(recipe, path).stored_by_level;
    std::vector<std::uint64_t> forecast;
    for (const LevelForecast& level : forecast_pruning(recipe, 1 << 20)) forecast.push_back(level.stored);
    EXPECT_EQ(forecast, stored);

    const LevelForecast finest = forecast_pruning(recipe, 2000).back();
    EXPECT_EQ(finest.sampled, 2000);
    EXPECT_NEAR(to_double(finest.stored) / 2000, to_double(stored.back()) / 12288, 0.01);
}

TEST_F(PackWriter, IsReadAsATerrainByTheGamesRule) {
    for (const Encoding encoding : {Encoding::u16, Encoding::float32}) {
        pack_to(recipe_for(*terrain, 5, 4, 3, encoding), path);
        const auto pack = std::make_shared<const PackFile>(path);
        const auto read = pack_terrain(terrain->planet(), pack);
        std::vector<Vec3> directions;
        for (std::size_t index = 0; index < 20000; ++index)
            directions.push_back(spiral_direction(index, 20000).as<double>());
        for (const auto& [spacing_m, level] :
             {std::pair(0.0, 4), {pack->layout().spacing_m(2, 1e6), 2}, {1e9, 0}}) {
            const std::vector<float> heights_m = heights_at(*read, directions, spacing_m);
            for (std::size_t at = 0; at < directions.size(); ++at) {
                healpix::FacePoint point = healpix::face_point_of(directions[at]);
                point = {point.face, std::min(point.x, 1 - 1e-12), std::min(point.y, 1 - 1e-12)};
                ASSERT_NEAR(heights_m[at], PlainReader(*pack).height_m(level, point), 1e-4) << at;
            }
        }
    }
}

}  // namespace
}  // namespace terrella::test
