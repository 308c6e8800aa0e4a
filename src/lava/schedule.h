#pragma once

#include "lava/eruption.h"
#include "lava/unit.h"

namespace terrella {

/// Evenly along its fissure, except on obstacles.
std::vector<EastNorth> fissure_sources(const Eruption& eruption, const Raster& obstacle, double cell_m);

/// Cuts an eruption into units, and gives each its sources.
std::vector<LavaUnit> units_of(const Eruption& eruption, const LavaBed& bed, double gravity_m_s2);

}  // namespace terrella
