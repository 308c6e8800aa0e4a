#pragma once

#include <vector>

#include "base/files.h"

namespace terrella {

/// The files under `folder` that may be pages, definitions, world files, recipes or packs, in order. It
/// leaves out hidden ones, and the trees of tiles that other commands write.
std::vector<Path> sources_under(const Path& folder);

}  // namespace terrella
