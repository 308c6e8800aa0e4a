#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>

namespace terrella {

/// Told, by one thread at a time, how many of a job's steps are done. May be empty.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// A bar with the time remaining. A terminal gets one line, redrawn; anything else gets plain lines.
class ProgressBar {
public:
    using Clock = std::chrono::steady_clock;

    /// Stays silent for jobs shorter than `patience`.
    ProgressBar(std::ostream& out, bool is_terminal, std::string label, Clock::duration patience);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void update(std::size_t done, std::size_t total);

    /// Takes the bar off a terminal, so that a message can be printed.
    void clear();

private:
    std::ostream& out_;
    bool is_terminal_;
    std::string label_;
    Clock::time_point start_;
    Clock::time_point next_draw_;
    bool has_drawn_ = false;
};

bool stderr_is_terminal();

/// "12 s", "5 min" or "7 h".
std::string describe_seconds(double seconds);

}  // namespace terrella
