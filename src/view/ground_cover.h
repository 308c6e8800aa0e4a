#pragma once

#include "view/landscape.h"

namespace terrella {

/// Of bare cliffs. Where things grow, lichen greys them.
Color stone_of(const Palette& palette);

/// Samples a plot's own heights, and decides what lies on each node. All are left in full sun.
void cover_ground(const Terrain& terrain, const Palette& palette, const Camera& camera, const Plot* parent,
                  Plot& plot);

}  // namespace terrella
