#include "http/job_queue.h"

#include <utility>

#include "http/message.h"

namespace terrella {
namespace {

thread_local const JobQueue::Job* running_job = nullptr;

void run_unless_abandoned(const JobQueue::Job& job) {
    if (job.is_abandoned()) return job.drop();
    const JobQueue::Job* outer = std::exchange(running_job, &job);
    job.run();
    running_job = outer;
}

}  // namespace

bool is_job_abandoned() {
    return running_job != nullptr && running_job->is_abandoned();
}

JobQueue::JobQueue(std::size_t workers, std::size_t most_waiting) : most_waiting_(most_waiting) {
    while (workers_.size() < workers) workers_.emplace_back([this] { work(); });
}

JobQueue::~JobQueue() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
}

void JobQueue::add(Job job) {
    std::deque<Job> dropped;
    {
        const std::lock_guard lock(mutex_);
        if (waiting_.size() >= most_waiting_) {
            for (Job& old : std::exchange(waiting_, {}))
                (old.is_abandoned() ? dropped : waiting_).push_back(std::move(old));
        }
        (waiting_.size() >= most_waiting_ ? dropped : waiting_).push_back(std::move(job));
    }
    changed_.notify_one();
    for (const Job& old : dropped) old.drop();
}

void JobQueue::work() {
    for (;;) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || !waiting_.empty(); });
        if (waiting_.empty()) return;
        const Job job = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        team_.run([&] { run_unless_abandoned(job); });
    }
}

}  // namespace terrella
