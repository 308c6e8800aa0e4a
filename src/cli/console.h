#pragma once

#include <optional>

#include "base/reporter.h"

namespace terrella {

/// Results go to stdout, and all else to stderr.
class Console final : public Reporter {
public:
    /// A quiet console prints no progress or notices.
    explicit Console(bool is_quiet) : is_quiet_(is_quiet) {}

    void result(std::string_view text) override;
    void notice(const std::string& message) override;
    void warning(const std::string& message) override;
    void error(const std::string& message) override;
    void will_write(std::uintmax_t bytes) override;
    Progress stage(const std::string& label) override;

private:
    void print(std::string_view prefix, std::string message);

    bool is_quiet_;
    std::optional<ProgressBar> bar_;
};

}  // namespace terrella
