#pragma once

#include <optional>

#include "cli/commands.h"

namespace terrella {

struct Request {
    Command command;
    /// 0 is one a core.
    int threads = 0;
    bool is_quiet = false;
};

/// Nothing, if the arguments asked for help or the version, which has then been printed. Throws a
/// `UsageError` if they make no sense.
std::optional<Request> parse_arguments(int argc, const char* const* argv);

}  // namespace terrella
