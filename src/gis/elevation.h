#pragma once

#include <memory>
#include <optional>

#include "base/error.h"
#include "base/files.h"
#include "terrain/terrain.h"

namespace terrella {

struct ElevationOptions {
    /// By default, the mean radius of the file's coordinate system. Without either, reading fails.
    std::optional<double> radius_m;
    /// By default, what one of our own exports says; otherwise whether the planet is Earth's size.
    std::optional<bool> has_sea;
    std::string color_ramp = {};
};

/// A raster of heights over a whole planet, in any format that GDAL reads. Gaps are filled, with a warning.
std::unique_ptr<Terrain> read_elevation(const Path& path, const ElevationOptions& options, const Warn& warn);

}  // namespace terrella
