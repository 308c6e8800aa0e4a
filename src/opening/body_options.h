#pragma once

#include <optional>
#include <string>

#include "body/catalogue.h"

namespace terrella {

/// Which body of a table is wanted, and how it is to be simulated.
struct BodyOptions {
    std::optional<std::string> body_id;
    Overrides overrides;
    /// Where `overrides.recolor` came from.
    std::optional<Path> palette_file;
    std::optional<int> nside;
    /// What the user calls `body_id` and `nside`.
    std::string_view body_flag = "--body";
    std::string_view nside_flag = "--nside";

    /// Throws a `UsageError` if any is set. `kind` says what `source` is instead: "a world file".
    void refuse_for(const std::string& source, std::string_view kind) const;
};

/// Throws a `UsageError` if the flag is given. `kind` says what `source` is instead.
void refuse_flag(bool is_given, std::string_view flag, std::string_view meant_for, const std::string& source,
                 std::string_view kind);

/// Whether it is a page, a folder of pages or a definition.
bool holds_bodies(const Path& path);

/// The only body that `path` holds, or the one that is asked for, resolved.
Body choose_body(const Path& path, const BodyOptions& options, const Warn& warn);

}  // namespace terrella
