#include "atlas/job_reporter.h"

#include "http/message.h"
#include "sources/body_reporter.h"

namespace terrella {
namespace {

struct Abandoned : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "the request was abandoned"; }
};

}  // namespace

void stop_if_abandoned() {
    if (is_job_abandoned()) throw Abandoned();
}

std::unique_ptr<Reporter> job_reporter(Warn warn) {
    const auto stage = [](const std::string&) -> Progress {
        stop_if_abandoned();
        return [](std::size_t, std::size_t) { stop_if_abandoned(); };
    };
    return std::make_unique<BodyReporter>(
        stage, [](const std::string&) {}, std::move(warn));
}

}  // namespace terrella
