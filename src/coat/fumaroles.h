#pragma once

#include "base/random.h"
#include "earthworks/site_ground.h"

namespace terrella {

/// How strongly gas seeps out, from 0 to about 1: in long clusters on fissures and on the rims of pits and
/// cones. Its grid may be coarser than the ground's.
Raster find_fumes(const SiteGround& ground, Key key);

}  // namespace terrella
