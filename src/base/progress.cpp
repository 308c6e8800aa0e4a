#include "base/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <ostream>
#include <utility>

#include "base/numbers.h"

namespace terrella {

using namespace std::chrono_literals;

std::string describe_seconds(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", seconds);
    return seconds < 3 * 3600 ? fmt::format("{:.0f} min", seconds / 60)
                              : fmt::format("{:.0f} h", seconds / 3600);
}

ProgressBar::ProgressBar(std::ostream& out, bool is_terminal, std::string label, Clock::duration patience)
    : out_(out),
      is_terminal_(is_terminal),
      label_(std::move(label)),
      start_(Clock::now()),
      next_draw_(start_ + patience) {}

void ProgressBar::update(std::size_t done, std::size_t total) {
    const Clock::time_point now = Clock::now();
    const bool closes_bar = done == total && has_drawn_;
    if (done == 0 || (now < next_draw_ && !closes_bar)) return;

    constexpr std::size_t bar_length = 24;
    const double elapsed_s = std::chrono::duration<double>(now - start_).count();
    const std::string time =
        done == total ? "took " + describe_seconds(elapsed_s)
                      : describe_seconds(elapsed_s * to_double(total - done) / to_double(done)) + " left";
    clear();
    out_ << fmt::format("{} [{:-<{}}] {}/{}, {}{}", label_, std::string(bar_length * done / total, '#'),
                        bar_length, done, total, time, is_terminal_ ? "" : "\n")
         << std::flush;
    has_drawn_ = true;
    next_draw_ = now + (is_terminal_ ? 100ms : 5000ms);
}

void ProgressBar::clear() {
    if (is_terminal_ && has_drawn_) out_ << "\r\033[K" << std::flush;
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

}  // namespace terrella
