#pragma once

#include <vector>

#include "base/files.h"

namespace terrella {

/// `path` and all that GDAL would read with it: the tiles of a mosaic, the parts of a shapefile, and what a
/// folder holds.
std::vector<Path> files_of_dataset(const Path& path);

}  // namespace terrella
