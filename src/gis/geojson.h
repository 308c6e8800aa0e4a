#pragma once

#include <span>

#include "base/files.h"
#include "terrain/terrain.h"

namespace terrella {

/// One feature a river: a line of longitude, latitude and height that runs downstream, in several
/// parts if it crosses longitude 180°.
void write_rivers_geojson(std::span<const River> rivers, const Planet& planet, const Path& path);

}  // namespace terrella
