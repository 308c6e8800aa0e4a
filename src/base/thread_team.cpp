#include "base/thread_team.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

namespace terrella {

struct ThreadTeam::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

ThreadTeam::ThreadTeam() {
    // With every core there is nothing to limit, and a job that waits for a lock then leaves its core to
    // others.
    const int threads = tbb::this_task_arena::max_concurrency();
    if (threads != tbb::info::default_concurrency()) arena_ = std::make_unique<Arena>(threads);
}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::run(const std::function<void()>& job) {
    arena_ ? arena_->execute(job) : job();
}

}  // namespace terrella
