// Whoever includes this must link toml++.
#pragma once

#include <toml++/toml.h>

#include "base/files.h"

namespace terrella {

/// Throws an `Error` that names the file and the line.
toml::table read_toml(const Path& path);

}  // namespace terrella
