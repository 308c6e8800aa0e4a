#include "base/memory.h"

#include <unistd.h>

#include <fstream>

#include "support/support.h"

namespace terrella::test {
namespace {

long resident_mib() {
    long size = 0;
    long pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * getpagesize() >> 20;
}

TEST(Memory, GapsBetweenSmallBlocksAreReleasedOnceTheyAddUp) {
#if !defined(__GLIBC__) || defined(TERRELLA_SANITIZE)
    GTEST_SKIP() << "only glibc's allocator is tuned";
#endif
    keep_freed_memory();
    std::vector<std::string> pins;
    {
        std::vector<std::string> large;
        for (int i = 0; i < 24; ++i) {
            large.emplace_back(20 << 20, 'x');
            pins.emplace_back(1 << 20, 'x');
        }
    }
    const long before_mib = resident_mib();
    release_excess_memory();
    EXPECT_LT(resident_mib(), before_mib - 300);
}

}  // namespace
}  // namespace terrella::test
