// NumPy reads these files, and writes edited ones, in tests/cli.
#include "world/world_file.h"

#include <fstream>

#include "body/catalogue.h"
#include "support/support.h"
#include "world/painted_world.h"
#include "world/simulate.h"

namespace terrella {
namespace {

using testing::HasSubstr;

WorldGrids small_world(const std::string& planet_class, int nside = min_nside) {
    Overrides overrides;
    overrides.add("planet_class=" + planet_class);
    overrides.add("name=Þórs \"mörk\" 🪐");
    return simulate(read_catalogue({}, overrides).entries.at(0).body.value(), nside,
                    [](const std::string&) {});
}

class WorldFile : public testing::Test {
protected:
    test::TemporaryFolder folder;
    const Path path = folder / "a_world.npz";
};

TEST_F(WorldFile, LoadsWhatWasSavedForEveryClass) {
    for (const ClassKind& kind : kinds_of(PlanetClass{})) {
        const WorldGrids grids = small_world(std::string(kind.name), 32);
        save_world(grids, path);
        EXPECT_TRUE(load_world(path) == with_sampled_grids(grids)) << kind.name;
        EXPECT_EQ(load_world_body(path), grids.body);
    }
}

TEST_F(WorldFile, KeepsDerivedValuesAsTheyWere) {
    WorldGrids grids = small_world("temperate");
    grids.body.radius_km += 0.125;

    save_world(grids, path);
    EXPECT_TRUE(load_world(path) == grids);
}

TEST_F(WorldFile, IsRepeatable) {
    const WorldGrids grids = small_world("temperate", 32);
    test::expect_repeatable([&] {
        save_world(grids, path);
        return test::read_bytes(path);
    });
}

TEST_F(WorldFile, RefusesAFileThatIsCutShort) {
    save_world(small_world("temperate"), path);
    const std::string bytes = test::read_bytes(path);
    const Path cut = folder.write("cut.npz", bytes);
    for (std::size_t missing = 1; missing <= bytes.size(); missing += 1 + missing / 8) {
        std::filesystem::resize_file(cut, bytes.size() - missing);
        EXPECT_THAT(test::error_of([&] { load_world(cut); }), HasSubstr("cut.npz: "));
    }
}

TEST_F(WorldFile, NeverMisreadsAFlippedBit) {
    const WorldGrids grids = small_world("temperate");
    save_world(grids, path);
    const std::string bytes = test::read_bytes(path);
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    const auto put = [&](std::size_t at, int byte) {
        file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(byte)).flush();
    };
    int refusals = 0;
    // Densest at the two ends, which is where most of the headers are.
    for (std::size_t step = 0; step < bytes.size(); step += 1 + step / 12) {
        for (const std::size_t at : {step, bytes.size() - 1 - step}) {
            put(at, bytes[at] ^ 1 << at % 8);
            try {
                EXPECT_TRUE(load_world(path) == grids) << "byte " << at;
            } catch (const Error&) {
                ++refusals;
            }
            put(at, bytes[at]);
        }
    }
    EXPECT_GT(refusals, 100);
}

}  // namespace
}  // namespace terrella
