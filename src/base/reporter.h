#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/progress.h"

namespace terrella {

/// Hears how a job is going, from one thread at a time.
class Reporter {
public:
    Reporter() = default;
    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;
    virtual ~Reporter() = default;

    /// What was asked for, in whole lines.
    virtual void result(std::string_view text) = 0;
    virtual void notice(const std::string& message) = 0;
    virtual void warning(const std::string& message) = 0;
    virtual void error(const std::string& message) = 0;

    /// Roughly how much the job is about to write.
    virtual void will_write(std::uintmax_t bytes) = 0;

    /// Starts a stage, and ends the one before.
    virtual Progress stage(const std::string& label) = 0;

    [[nodiscard]] Warn warner() {
        return [this](const std::string& message) { warning(message); };
    }
};

}  // namespace terrella
