#pragma once

#include <vector>

#include "base/files.h"
#include "image/color.h"

namespace terrella {

/// A picture in any format that GDAL reads, as the colours at the centres of `columns` × `rows` equal cells,
/// row by row from the top.
std::vector<Pixel> read_pixels(const Path& path, int columns, int rows);

}  // namespace terrella
