#pragma once

#include <functional>
#include <memory>

namespace terrella {

/// Holds threads of our own making, with their parallel loops, to the limit of `with_threads`. Make it on the
/// thread that has the limit.
class ThreadTeam {
public:
    ThreadTeam();
    ThreadTeam(const ThreadTeam&) = delete;
    ThreadTeam& operator=(const ThreadTeam&) = delete;
    ~ThreadTeam();

    /// Waits while the whole team is busy. `job` may be run by another thread.
    void run(const std::function<void()>& job);

private:
    struct Arena;
    std::unique_ptr<Arena> arena_;
};

}  // namespace terrella
