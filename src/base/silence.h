#pragma once

#include "base/reporter.h"

namespace terrella {

/// Hears nothing.
class Silence final : public Reporter {
    void result(std::string_view) override {}
    void notice(const std::string&) override {}
    void warning(const std::string&) override {}
    void error(const std::string&) override {}
    void will_write(std::uintmax_t) override {}
    Progress stage(const std::string&) override { return {}; }
};

}  // namespace terrella
