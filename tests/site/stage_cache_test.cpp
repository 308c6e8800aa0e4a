#include "site/stage_cache.h"

#include "base/random.h"
#include "site/stored.h"
#include "support/support.h"

namespace terrella {
namespace {

namespace fs = std::filesystem;

struct Listener final : Reporter {
    void result(std::string_view) override {}
    void notice(const std::string&) override {}
    void warning(const std::string& message) override { warnings.push_back(message); }
    void error(const std::string&) override {}
    void will_write(std::uintmax_t) override {}
    Progress stage(const std::string&) override { return {}; }

    std::vector<std::string> warnings;
};

/// Level in its northern half, and noise in the southern.
Raster half_noise(int side) {
    const PlaneGrid grid = PlaneGrid::square_round({3, 4}, side, 2);
    return make_raster(grid, [&](int column, int row) {
        return 2 * row < side ? 7.5F : Key(1)[grid.index_of(column, row)].unit();
    });
}

TEST(Archive, GivesBackARasterAndSpendsNothingOnItsLevelParts) {
    const test::TemporaryFolder folder;
    Raster written = half_noise(1001), read;
    write_archive(folder / "a", [&](Archive& archive) { archive(written); });
    ASSERT_TRUE(read_archive(folder / "a", [&](Archive& archive) { archive(read); }));
    EXPECT_TRUE(read == written);
    EXPECT_LT(fs::file_size(folder / "a"), 2.02 * 1001 * 1001);
}

TEST(Archive, NoticesAnyCutOrChangedByte) {
    const test::TemporaryFolder folder;
    Raster raster = half_noise(3);
    const Transfer transfer = [&](Archive& archive) { archive(raster); };
    write_archive(folder / "a", transfer);
    const std::string whole = test::read_bytes(folder / "a");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        changed[at] ^= 1;
        EXPECT_FALSE(read_archive(folder.write("b", changed), transfer)) << at;
        EXPECT_FALSE(read_archive(folder.write("b", whole.substr(0, at)), transfer)) << at;
    }
}

TEST(StageCache, RunsAStageOnceAndRepeatsItsWarnings) {
    const test::TemporaryFolder folder;
    Listener listener;
    int runs = 0;
    const auto result_for = [&](const std::string& inputs) {
        return StageCache(folder.path(), listener)
            .result_of("lava", inputs, listener.warner(), [&](const Warn& warn) {
                warn("of " + inputs);
                return ++runs;
            });
    };
    EXPECT_EQ(result_for("a"), 1);
    EXPECT_EQ(result_for("b"), 2);
    EXPECT_EQ(result_for("a"), 1);
    EXPECT_THAT(listener.warnings, testing::ElementsAre("of a", "of b", "of a"));
}

TEST(StageCache, ShedsOnlyItsOwnOldEntries) {
    const test::TemporaryFolder folder;
    const Path other = folder.write("notes.txt", "mine");
    Listener listener;
    int value = 0;
    const Transfer transfer = [&](Archive& archive) { archive(value); };
    StageCache(folder.path(), listener).keep("lava", "old", transfer);
    StageCache full(folder.path(), listener, 1);
    full.keep("ground", "new", transfer);
    full.keep("lava", "new", transfer);
    EXPECT_FALSE(full.recall("lava", "old", transfer));
    EXPECT_TRUE(full.recall("ground", "new", transfer));
    EXPECT_TRUE(fs::exists(other));
}

}  // namespace
}  // namespace terrella
