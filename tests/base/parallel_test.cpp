#include "base/parallel.h"

#include <atomic>
#include <numeric>
#include <sstream>

#include "base/error.h"
#include "base/progress.h"
#include "base/random.h"
#include "support/support.h"

namespace terrella::test {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;

TEST(Parallel, RunsAreTheSameForAnyThreadCount) {
    for (const int threads : {1, 2, 5}) {
        std::vector<std::size_t> end_of_run(4);
        with_threads(threads, [&] {
            EXPECT_EQ(thread_count(), threads);
            parallel_runs(10, 3,
                          [&](std::size_t begin, std::size_t end) { end_of_run.at(begin / 3) += end; });
        });
        EXPECT_THAT(end_of_run, ElementsAre(3, 6, 9, 10));
    }
}

TEST(Parallel, VisitsEachIndexOnce) {
    std::vector<int> visits(10001);
    parallel_each(visits.size(), [&](std::size_t i) { ++visits[i]; });
    parallel_each(0, [&](std::size_t) { ++visits[0]; });
    EXPECT_THAT(visits, Each(1));
    run_together([&] { visits[0] += 1; }, [&] { visits[1] += 2; });
    EXPECT_EQ(visits[0], 2);
    EXPECT_EQ(visits[1], 3);
}

TEST(Parallel, StepsRunInOrderWithFewUnderWay) {
    std::vector<std::size_t> finished;
    std::atomic<int> under_way = 0;
    with_threads(4, [&] {
        parallel_in_order(500, 3, [&](std::size_t index) {
            EXPECT_LE(++under_way, 3);
            return [&, index] {
                finished.push_back(index);
                --under_way;
            };
        });
    });
    std::vector<std::size_t> expected(500);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(finished, expected);
}

TEST(Parallel, ErrorsReachTheCaller) {
    const auto fail_at_seven = [](std::size_t index) {
        if (index == 7) throw Error("seven");
        return [] {};
    };
    EXPECT_EQ(error_of([&] { parallel_each(10000, fail_at_seven); }), "seven");
    EXPECT_EQ(error_of([&] { with_threads(3, [&] { parallel_in_order(50, 4, fail_at_seven); }); }), "seven");
}

std::string drawn(bool is_terminal, ProgressBar::Clock::duration patience) {
    std::ostringstream out;
    ProgressBar bar(out, is_terminal, "planets", patience);
    for (const std::size_t done : {0U, 1U, 4U}) bar.update(done, 4);
    return out.str();
}

TEST(ProgressBar, WritesPlainLinesToALog) {
    EXPECT_THAT(drawn(false, 0s), testing::MatchesRegex("planets \\[#{6}-{18}\\] 1/4, [0-9]+ s left\n"
                                                        "planets \\[#{24}\\] 4/4, took [0-9]+ s\n"));
}

TEST(ProgressBar, RedrawsOneLineOfATerminal) {
    EXPECT_THAT(drawn(true, 0s), testing::HasSubstr("left\r\033[Kplanets"));
    EXPECT_EQ(drawn(true, 0s).find('\n'), std::string::npos);
}

TEST(ProgressBar, IsSilentForShortJobs) {
    EXPECT_EQ(drawn(false, 24h), "");
}

TEST(Key, IsSplitMix64) {
    // The generator's first output from state 0 is 0xe220a8397b1dcdaf.
    EXPECT_EQ(Key(0).bits32(), 0xe220a839);
}

TEST(Key, DrawsEvenlyAndIndependentlyForEachPurpose) {
    std::array<int, 16> pairs{};
    for (std::uint64_t i = 0; i < 16000; ++i) {
        ++pairs.at(4 * Key(1)["a"][i].below(4) + static_cast<unsigned>(Key(1)["b"][i].between(0, 4)));
    }
    EXPECT_THAT(pairs, Each(testing::AllOf(testing::Gt(880), testing::Lt(1120))));
}

}  // namespace
}  // namespace terrella::test
