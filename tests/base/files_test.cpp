#include "base/files.h"

#include "base/atomic_file.h"
#include "support/support.h"

namespace terrella::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::ptrdiff_t entries_in(const Path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

TEST(AtomicFile, KeepsTheOldContentsUntilCommitted) {
    const TemporaryFolder folder;
    const Path path = folder.write("a.txt", "old");
    AtomicFile file(path);
    file.write(std::vector<std::uint8_t>{'n', 'e'});
    file.write(std::vector<std::uint8_t>{'w'});
    EXPECT_EQ(read_bytes(path), "old");
    file.commit();
    EXPECT_EQ(read_bytes(path), "new");
    EXPECT_EQ(entries_in(folder.path()), 1);
}

TEST(AtomicFile, LeavesNothingWhenAbandoned) {
    const TemporaryFolder folder;
    AtomicFile(folder / "a.txt").write(std::vector<std::uint8_t>{1, 2, 3});
    EXPECT_EQ(entries_in(folder.path()), 0);
}

TEST(AtomicFile, CommitsWhatALibraryWroteUnderTheTemporaryName) {
    const TemporaryFolder folder;
    AtomicFile file(folder / "new/deep/a.txt");
    write_text(file.temporary_path(), "theirs");
    file.commit();
    EXPECT_EQ(read_bytes(folder / "new/deep/a.txt"), "theirs");
}

TEST(AtomicFile, SaysWhyItCannotWrite) {
    const TemporaryFolder folder;
    const Path file = folder.write("a.txt", "");
    EXPECT_THAT(error_of([&] { write_text(folder.path(), "x"); }), HasSubstr("not a plain file"));
    EXPECT_THAT(error_of([&] { write_text(file / "b.txt", "x"); }),
                HasSubstr("a.txt: cannot make the folder"));
}

TEST(AtomicFile, IsNotTakenForAbandonedWhileItsWriterLives) {
    const TemporaryFolder folder;
    const Path abandoned = folder.write(".terrella-1-0.tmp", "");
    const Path other = folder.write("other.tmp", "");
    const AtomicFile file(folder / "a.txt");
    remove_abandoned_files(folder.path());
    EXPECT_FALSE(fs::exists(abandoned));
    EXPECT_TRUE(fs::exists(other));
    EXPECT_TRUE(fs::exists(file.temporary_path()));
}

TEST(ReadText, DropsAByteOrderMark) {
    const TemporaryFolder folder;
    EXPECT_EQ(read_text(folder.write("a", "\xEF\xBB\xBFhé\r\n")), "hé\r\n");
    EXPECT_EQ(read_text(folder.write("empty", "")), "");
}

TEST(ReadText, DecodesMarkedUtf16OfEitherByteOrder) {
    using namespace std::string_view_literals;
    const TemporaryFolder folder;
    EXPECT_EQ(read_text(folder.write("le", "\xFF\xFEh\0\xE9\0\x3C\xD8\x0D\xDF"sv)), "hé🌍");
    EXPECT_EQ(read_text(folder.write("be", "\xFE\xFF\0h\0\xE9\xD8\x3C\xDF\x0D"sv)), "hé🌍");
    EXPECT_THAT(error_of([&] { read_text(folder.write("cut", "\xFF\xFEh\0\x3C\xD8"sv)); }),
                HasSubstr("as UTF-8"));
}

TEST(ReadText, DecodesWindows1252AndUnmarkedUtf16ButNotDamagedUtf8) {
    using namespace std::string_view_literals;
    const TemporaryFolder folder;
    EXPECT_EQ(read_text(folder.write("a", "C\x9Curgel\xE9 \x96 5\xB0")), "Cœurgelé – 5°");
    EXPECT_EQ(read_text(folder.write("b", "N\0a\0m\0\xE9\0"sv)), "Namé");
    EXPECT_THAT(error_of([&] { read_text(folder.write("c", "é and \xE9")); }), HasSubstr("as UTF-8"));
    EXPECT_THAT(error_of([] { read_text("/dev/zero"); }), HasSubstr("larger than 256 MiB"));
}

TEST(ReadText, NamesTheFileAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT(error_of([&] { read_text(folder.write("a.md", "one\ntwo \xEF\xF0\xE8\xE2\xE5\xF2\n")); }),
                HasSubstr("a.md:2: this is not UTF-8"));
    EXPECT_THAT(error_of([&] { read_text(folder / "none.md"); }), HasSubstr("none.md: cannot read"));
    EXPECT_THAT(error_of([&] { read_text(folder.path()); }), HasSubstr("is a folder"));
}

TEST(FreeSpace, IsCheckedOnTheNearestFolderThatExists) {
    const TemporaryFolder folder;
    EXPECT_NO_THROW(require_free_space(folder / "not/yet/a.png", 1));
    EXPECT_THAT(error_of([&] { require_free_space(folder / "not/yet/a.png", std::uintmax_t{1} << 62); }),
                HasSubstr("make room"));
    EXPECT_EQ(describe_bytes(12 << 20), "12 MiB");
    EXPECT_EQ(describe_bytes(3 << 29), "1.5 GiB");
}

TEST(SafeFileName, KeepsOrdinaryNamesAndDefusesTheRest) {
    EXPECT_EQ(safe_file_name("GJ144d-1 Тихая"), "GJ144d-1 Тихая");
    EXPECT_EQ(safe_file_name("../up"), "_._up");
    EXPECT_EQ(safe_file_name("a\\b:c*?\"<>|\n"), "a_b_c_______");
    EXPECT_EQ(safe_file_name("-flag"), "_flag");
    EXPECT_EQ(safe_file_name(""), "_");
}

TEST(SafeFileName, CutsLongNamesBetweenCharacters) {
    std::string name = "x";
    for (int i = 0; i < 100; ++i) name += "砂";
    EXPECT_EQ(safe_file_name(name), name.substr(0, 1 + 3 * 59));
}

TEST(Extension, IsInLowerCase) {
    EXPECT_EQ(extension_of("a.b/Map.PNG"), ".png");
    EXPECT_EQ(extension_of("a.b/Map"), "");
}

}  // namespace
}  // namespace terrella::test
