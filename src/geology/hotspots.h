#pragma once

#include "geology/relief.h"

namespace terrella {

/// Adds chains of volcanoes, each older and lower than the last, and lone seamounts.
void add_hotspots(const Grid& grid, Key key, float activity, float height_scale, Relief& relief);

}  // namespace terrella
