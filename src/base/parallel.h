#pragma once

#include <cstddef>
#include <functional>

namespace terrella {

/// Calls `work(begin, end)` on all cores for runs of `run_length` indices. The runs are the same
/// for any number of threads.
void parallel_runs(std::size_t count, std::size_t run_length,
                   const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(index)` on all cores, for work of a few nanoseconds an index.
template <class Work>
void parallel_each(std::size_t count, const Work& work) {
    parallel_runs(count, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) work(index);
    });
}

/// For jobs with stretches that use one core: each fills the other's.
void run_together(const std::function<void()>& first, const std::function<void()>& second);

/// Calls `make(index)` on all cores, and then the step each call returns, one at a time and in
/// order of index. At most `most_at_once` are under way, which bounds the memory they hold.
void parallel_in_order(std::size_t count, std::size_t most_at_once,
                       const std::function<std::function<void()>(std::size_t)>& make);

std::size_t thread_count();

/// Runs `job` with its parallel loops spread over `threads` threads; 0 means one a core.
void with_threads(int threads, const std::function<void()>& job);

}  // namespace terrella
