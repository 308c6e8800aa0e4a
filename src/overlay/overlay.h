#pragma once

#include "base/reporter.h"
#include "render/overprint.h"
#include "settlements/human_layer.h"
#include "terrain/terrain.h"

namespace terrella {

/// Prints borders, roads, symbols, names and a key to them. Where there is not room for all, the least
/// important are left out, and `reporter` hears how many. The arguments must outlive the making of the
/// picture.
Overprint overlay_of(const HumanLayer& layer, const Terrain& terrain, Reporter& reporter);

}  // namespace terrella
