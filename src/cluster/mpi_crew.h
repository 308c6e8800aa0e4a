#pragma once

#include <exception>

#include "base/crew.h"
#include "base/error.h"
#include "cluster/post.h"

namespace terrella {

/// The ranks of an MPI job. Each asks the leader, which works too, for a hand of tasks whenever it is free,
/// and keeps the results until the leader is ready for them.
class MpiCrew final : public Crew {
public:
    /// Thrown in the other ranks when one has failed.
    struct Disbanded {};

    /// `complain` hears the one message that says why the job failed.
    explicit MpiCrew(Warn complain) : complain_(std::move(complain)), address_(post::open()) {}
    ~MpiCrew() override { post::close(); }

    [[nodiscard]] std::size_t size() const override;
    [[nodiscard]] std::size_t rank() const override;
    std::string share(std::string text) override;
    void deal(const Tasks& tasks) override;

    /// Every rank ends with this. Returns the status of the first rank that failed, which alone says why.
    int leave(int status, const std::string& why);

private:
    /// Waits for all, and returns the first rank that brings a failure, or else `size()`.
    std::size_t meet(int status);
    void meet_or_disband();
    [[nodiscard]] std::string signed_by_rank(const std::string& message) const;
    void or_abort(const std::function<void()>& work) const;

    void hand_out(std::size_t hand_count) const;
    void play(const Tasks& tasks, std::size_t hand_size);

    Warn complain_;
    post::Address address_;
    int failed_status_ = 0;
};

}  // namespace terrella
