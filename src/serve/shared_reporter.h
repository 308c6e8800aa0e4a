#pragma once

#include <mutex>

#include "base/reporter.h"

namespace terrella {

/// Lets many threads tell one reporter.
class SharedReporter final : public Reporter {
public:
    explicit SharedReporter(Reporter& reporter) : reporter_(reporter) {}

    void result(std::string_view text) override { tell(&Reporter::result, text); }
    void notice(const std::string& message) override { tell(&Reporter::notice, message); }
    void warning(const std::string& message) override { tell(&Reporter::warning, message); }
    void error(const std::string& message) override { tell(&Reporter::error, message); }
    void will_write(std::uintmax_t bytes) override { tell(&Reporter::will_write, bytes); }
    /// A server shows no progress.
    Progress stage(const std::string&) override { return {}; }

private:
    template <class Method, class News>
    void tell(Method method, const News& news) {
        const std::lock_guard lock(mutex_);
        (reporter_.*method)(news);
    }

    Reporter& reporter_;
    std::mutex mutex_;
};

}  // namespace terrella
