#pragma once

#include "lava/eruption.h"
#include "lava/unit.h"

namespace terrella {

/// Cuts an eruption into units, each starting at its vents or on a stretch of its fissure. Sources on
/// obstacles are left out, and there are no units if that leaves none.
std::vector<LavaUnit> units_of(const Eruption& eruption, const LavaBed& bed, double gravity_m_s2);

}  // namespace terrella
