#pragma once

#include "view/landscape.h"

namespace terrella {

/// Samples a plot's own heights, and decides what lies on each node. All are left in full sun.
void cover_ground(const Terrain& terrain, const Palette& palette, const Camera& camera, const Plot* parent,
                  Plot& plot);

}  // namespace terrella
