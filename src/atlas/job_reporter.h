#pragma once

#include <memory>

#include "base/reporter.h"

namespace terrella {

/// Throws if nobody waits any more for the request that this thread is answering. What it throws is no
/// `Error`, so that no body is taken to be broken.
void stop_if_abandoned();

/// Passes a job's warnings on, and drops all else that it reports. An abandoned job stops at its next step.
std::unique_ptr<Reporter> job_reporter(Warn warn = [](const std::string&) {});

}  // namespace terrella
