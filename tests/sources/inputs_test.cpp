#include "sources/inputs.h"

#include <chrono>

#include "support/support.h"

namespace terrella {
namespace {

TEST(Inputs, OneThatWasSavedAfterItWasReadHasNoDigest) {
    using namespace std::chrono_literals;
    const test::TemporaryFolder folder;
    const Path file = folder.write("moon.json", R"({"id": "moon"})");
    const auto now = std::chrono::file_clock::now();
    std::filesystem::last_write_time(file, now - 1min);
    const std::string digest = digest_of_inputs({file}, now);
    EXPECT_NE(digest, "");
    EXPECT_EQ(digest_of_inputs({file}, now - 2min), "");

    std::filesystem::last_write_time(file, now + 1h);
    EXPECT_EQ(digest_of_inputs({file}, now), digest) << "a clock that is ahead";
}

}  // namespace
}  // namespace terrella
