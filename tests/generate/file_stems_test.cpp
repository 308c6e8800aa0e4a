#include "generate/file_stems.h"

#include "support/support.h"

namespace terrella {
namespace {

using testing::ElementsAre;

std::vector<Entry> entries_of(std::initializer_list<const char*> ids) {
    std::vector<Entry> entries;
    for (const char* id : ids) entries.push_back({id, Body(), {}, {}, {}});
    return entries;
}

TEST(FileStems, NumbersIdsThatWouldShareFiles) {
    auto entries = entries_of({"Io", "IO", "Io", "a/b", "a:b"});
    EXPECT_THAT(assign_file_stems(entries), ElementsAre("Io", "IO~2", "Io~3", "a_b", "a_b~2"));
    EXPECT_THAT(entries[0].warnings, testing::IsEmpty());
    EXPECT_THAT(entries[1].warnings, ElementsAre(testing::HasSubstr("IO~2")));
}

TEST(FileStems, NeverTakesTheNameOfALaterBody) {
    auto entries = entries_of({"Io", "Io", "Io~2"});
    EXPECT_THAT(assign_file_stems(entries), ElementsAre("Io", "Io~3", "Io~2"));
}

TEST(FileStems, LeavesTheNameOfARowWithoutABodyFree) {
    auto entries = entries_of({"Io", "Io"});
    entries[0].body.reset();
    EXPECT_THAT(assign_file_stems(entries), ElementsAre("", "Io"));
}

}  // namespace
}  // namespace terrella
