#pragma once

#include <functional>

#include "base/files.h"
#include "body/body.h"

namespace terrella {

/// Reads a TOML file of colours, or a picture of eight vertical ramps, one a subtype. What it returns gives
/// those colours to a derived body, as if its definition had them.
std::function<void(Body&)> read_palette(const Path& path);

}  // namespace terrella
