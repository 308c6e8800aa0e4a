#pragma once

#include "lava/lava_field.h"
#include "site/flow_table.h"

namespace terrella {

/// Reads the donors, and pours the flows. Throws if a donor does not fit or a vent lies on an obstacle.
LavaField make_lava(std::span<const FlowPlan> flows, const Raster& ground_m, const Raster& obstacle,
                    double gravity_m_s2, const Warn& warn, const Progress& progress);

}  // namespace terrella
