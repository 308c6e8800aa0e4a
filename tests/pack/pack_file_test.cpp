#include "pack/pack_file.h"

#include <fstream>

#include "pack/pack_terrain.h"
#include "packing.h"

namespace terrella::test {
namespace {

using testing::HasSubstr;

class PackFileTest : public testing::Test {
protected:
    PackFileTest() : written(pack_to(recipe_for(*terrain, 2, 2, 5), path)), sound(read_bytes(path)) {}

    void replace_with(std::string_view bytes) const { std::ofstream(path, std::ios::binary) << bytes; }

    [[nodiscard]] std::string error_with(std::string_view bytes) const {
        replace_with(bytes);
        return error_of([&] { const PackFile pack(path); });
    }

    [[nodiscard]] std::string with(std::size_t offset, std::string_view bytes) const {
        return std::string(sound).replace(offset, bytes.size(), bytes);
    }

    std::unique_ptr<Terrain> terrain = hills();
    TemporaryFolder folder;
    Path path = folder / "heights.pack";
    WrittenPack written;
    std::string sound;
};

TEST_F(PackFileTest, IsRefusedWhenCutAtAnyLength) {
    for (std::size_t length = 0; length < sound.size(); ++length) {
        ASSERT_THAT(error_with(sound.substr(0, length)), HasSubstr("cut short")) << length;
    }
}

TEST_F(PackFileTest, GivesTheReasonForEachKindOfDamage) {
    const std::size_t bitmaps = 32 + written.manifest_json.size();
    EXPECT_THAT(error_with(with(0, "X")), HasSubstr("does not start with DSHP"));
    EXPECT_THAT(error_with(with(4, "\3")), HasSubstr("version is 3"));
    EXPECT_THAT(error_with(with(11, "\1")), HasSubstr("tile_res"));
    EXPECT_THAT(error_with(with(16, "\3")), HasSubstr("powers of two"));
    EXPECT_THAT(error_with(with(20, "\7")), HasSubstr("flags"));
    EXPECT_THAT(error_with(with(30, "\1")), HasSubstr("puts the tiles at"));
    EXPECT_THAT(error_with(with(32, "[")), HasSubstr("manifest is damaged"));
    EXPECT_THAT(error_with(with(bitmaps, "\x7F")), HasSubstr("holes"));
    EXPECT_THAT(error_with(with(bitmaps + 1, "\x1F")), HasSubstr("tiles that do not exist"));
    EXPECT_THAT(error_with(with(sound.find("\"tile_res\": 2"), "\"tile_res\": 3")),
                HasSubstr("gives tile_res as 3"));
    EXPECT_THAT(error_with(sound + "x"), HasSubstr("1 bytes after"));
}

TEST_F(PackFileTest, IsRefusedOrReadWithinItsRangeWhateverByteIsChanged) {
    int refused = 0;
    for (std::size_t offset = 0; offset < 32 + written.manifest_json.size() + 48; ++offset) {
        for (const int flip : {1, 4, 0x80}) {
            replace_with(with(offset, std::string(1, static_cast<char>(sound[offset] ^ flip))));
            try {
                const auto read = pack_terrain(terrain->planet(), std::make_shared<const PackFile>(path));
                ASSERT_GE(height_at(*read, {0, 45}), read->planet().lowest_m);
            } catch (const Error&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 500);
}

TEST_F(PackFileTest, IgnoresTheFlagsOfVersionOneAndRefusesSamplesThatAreNotNumbers) {
    pack_to(recipe_for(*terrain, 2, 1, 0, Encoding::float32), path);
    sound = read_bytes(path);
    replace_with(with(20, "\xFF"));
    EXPECT_EQ(PackFile(path).layout().encoding, Encoding::float32);

    replace_with(with(sound.size() - 4, "\xFF\xFF\xFF\xFF"));
    EXPECT_THAT(error_of([&] { pack_terrain({}, std::make_shared<const PackFile>(path)); }),
                HasSubstr("tile 47 at nside 2 holds"));
}

TEST_F(PackFileTest, PrefersALooseManifestThatItCanRead) {
    Manifest loose = PackFile(path).manifest();
    loose.radius_m = 5;
    write_text(folder / "manifest.json", manifest_json(loose, PackFile(path).layout()));
    EXPECT_EQ(PackFile(path).manifest().radius_m, 5);
    EXPECT_THAT(PackFile(path).disagreements(),
                testing::ElementsAre(testing::FieldsAre("radius", "5.0", "1000000.0")));

    write_text(folder / "manifest.json", "{");
    EXPECT_EQ(PackFile(path).manifest().radius_m, 1e6);
    EXPECT_THAT(PackFile(path).loose_fault(), HasSubstr("JSON"));
}

TEST_F(PackFileTest, IsFoundByItsFolderItsManifestOrItsFirstBytes) {
    EXPECT_EQ(find_pack(folder.path()), path);
    EXPECT_EQ(find_pack(folder / "manifest.json"), path);
    EXPECT_EQ(find_pack(folder.write("backup", sound)), folder / "backup");
    EXPECT_EQ(find_pack(folder.write("notes", "hello")), std::nullopt);
}

TEST(Manifest, EscapesNamesAndKeepsRealsReal) {
    const std::string json = manifest_json({"Né🌍\"", 6356000, {-0.1, 1e-5}, "0"}, {});
    EXPECT_THAT(json,
                testing::StartsWith(
                    "{\n  \"planet_name\": \"N\\u00e9\\ud83c\\udf0d\\\"\",\n  \"radius\": 6356000.0,\n"));
    EXPECT_THAT(json, HasSubstr("\"elev_min\": -0.1,\n  \"elev_max\": 1e-05,\n"));
    EXPECT_THAT(json, HasSubstr("\"count\": 65532,"));
    EXPECT_THAT(json, testing::EndsWith("\"heights.pack\"\n}"));
}

}  // namespace
}  // namespace terrella::test
