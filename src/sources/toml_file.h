// Private to this module, since it brings toml++ with it.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/error.h"
#include "base/files.h"

namespace terrella {

inline toml::table read_toml(const Path& path) {
    try {
        return toml::parse(read_text(path));
    } catch (const toml::parse_error& error) {
        throw Error(fmt::format("{}:{}: {}", path.string(), error.source().begin.line, error.description()));
    }
}

}  // namespace terrella
