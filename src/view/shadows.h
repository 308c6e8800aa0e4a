#pragma once

#include "view/landscape.h"

namespace terrella {

/// Sets how much of the sun each node sees. Adds plots for the ground out of sight that may shade them.
void cast_shadows(const Terrain& terrain, const Camera& camera, float sun_radius_rad, Plots& plots);

}  // namespace terrella
