#include <algorithm>

#include "base/numbers.h"
#include "base/random.h"
#include "support/support.h"
#include "targets.h"

namespace terrella::test {
namespace {

std::string mutated(std::string bytes, Key key) {
    for (std::uint32_t edit = 0; edit <= key["edits"].below(3) && !bytes.empty(); ++edit) {
        const Key draw = key[edit];
        const auto size = static_cast<std::uint32_t>(bytes.size());
        const std::size_t at = draw["at"].below(size);
        const std::size_t length = 1 + draw["length"].below(12);
        switch (draw["kind"].below(4)) {
            case 0:
                bytes[at] = static_cast<char>(draw["byte"].below(256));
                break;
            case 1:
                bytes[at] = "0919-.,e|\"\n"[draw["sign"].below(11)];
                break;
            case 2:
                bytes.erase(at, length);
                break;
            default:
                bytes.insert(at, bytes.substr(draw["from"].below(size), length));
        }
    }
    return bytes;
}

class Readers : public testing::TestWithParam<FuzzTarget> {};

/// Cases called "sound-" are good files, and the others once found faults.
TEST_P(Readers, SurviveTheirCasesAndMutationsOfThem) {
    const FuzzTarget& target = GetParam();
    const std::uint32_t mutations = target.name == "world_files" ? 8 : 200;
    int sound_cases = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(source_dir() / "tests/fuzz/cases" / target.name)) {
        const std::string name = entry.path().filename().string();
        const std::string bytes = read_bytes(entry.path());
        const bool is_accepted = target.read(bytes);
        if (!name.starts_with("sound-")) continue;
        EXPECT_TRUE(is_accepted) << name;
        ++sound_cases;
        for (std::uint32_t trial = 0; trial < mutations; ++trial) {
            const std::string changed = mutated(bytes, Key(trial)[name]);
            ASSERT_NO_THROW(target.read(changed)) << testing::PrintToString(changed);
        }
    }
    EXPECT_GT(sound_cases, 0);
}

INSTANTIATE_TEST_SUITE_P(All, Readers, testing::ValuesIn(fuzz_targets().begin(), fuzz_targets().end()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace terrella::test
