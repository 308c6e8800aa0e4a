#pragma once

#include <optional>

#include "settlements/prospects.h"

namespace terrella {

/// Follows a prospect's shore or river down from the survey's `spacing_m` to full detail, and finds dry
/// ground beside it, as level as there is. Its degrees have five decimals. A prospect may turn out to have
/// none.
std::optional<LatLon> foothold_of(const Terrain& terrain, const Prospect& prospect, double spacing_m);

}  // namespace terrella
