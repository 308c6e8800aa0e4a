#pragma once

#include "terrain/river.h"
#include "water/lakes.h"

namespace terrella {

/// The rivers that carry at least `least_discharge_m3_s`, greatest first. At each fork the larger
/// branch continues the line, through any lake that overflows. The mesh is on the unit sphere.
std::vector<River> trace_rivers(const Mesh& mesh, const Waters& waters, float least_discharge_m3_s,
                                std::size_t major_count, Key key);

}  // namespace terrella
