#include "base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <utility>
#include <vector>

#include "base/numbers.h"

namespace terrella {

// Loops are isolated: a thread that waits for one never starts unrelated work, which could need a
// lock that the thread holds.

void parallel_runs(std::size_t count, std::size_t run_length,
                   const std::function<void(std::size_t, std::size_t)>& work) {
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(std::size_t{0}, divide_up(count, run_length), [&](std::size_t run) {
            work(run * run_length, std::min(count, (run + 1) * run_length));
        });
    });
}

void run_together(const std::function<void()>& first, const std::function<void()>& second) {
    // An arena keeps unrelated work out too, yet lets the thread that finishes first join the other's loops.
    tbb::task_arena(to_int(thread_count())).execute([&] {
        tbb::parallel_for(0, 2, [&](int which) { which == 0 ? first() : second(); });
    });
}

void parallel_in_order(std::size_t count, std::size_t most_at_once,
                       const std::function<std::function<void()>(std::size_t)>& make) {
    // The steps wait here, since the pipeline would leak those that it holds when one throws.
    std::vector<std::function<void()>> steps(most_at_once);
    std::size_t next = 0;
    const auto deal = [&](tbb::flow_control& control) {
        if (next == count) control.stop();
        return next++;
    };
    const auto prepare = [&](std::size_t index) {
        steps[index % most_at_once] = make(index);
        return index;
    };
    const auto finish = [&](std::size_t index) { std::exchange(steps[index % most_at_once], {})(); };
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_pipeline(
            most_at_once,
            tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, prepare) &
                tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, finish));
    });
}

std::size_t thread_count() {
    return to_size(tbb::this_task_arena::max_concurrency());
}

void with_threads(int threads, const std::function<void()>& job) {
    if (threads == 0) return job();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, to_size(threads));
    tbb::task_arena(threads).execute(job);
}

}  // namespace terrella
