#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "base/thread_team.h"

namespace terrella {

/// Jobs in order of arrival, and the threads that run them.
class JobQueue {
public:
    /// Either `run` or `drop` is called, once. None may throw.
    struct Job {
        std::function<void()> run;
        std::function<void()> drop;
        std::function<bool()> is_abandoned;
    };

    JobQueue(std::size_t workers, std::size_t most_waiting);
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Waits for every job.
    ~JobQueue();

    /// Drops the job if the queue is full of jobs that are still wanted.
    void add(Job job);

private:
    void work();

    std::size_t most_waiting_;
    ThreadTeam team_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job> waiting_;
    bool is_closed_ = false;
    std::vector<std::jthread> workers_;
};

}  // namespace terrella
