#pragma once

#include "valleys/network.h"

namespace terrella {

/// The rivers of a cap that come to carry `least_m3_s`, greatest first, each followed up into smaller
/// streams.
std::vector<River> rivers_in(const Network& network, Cap cap, double spacing_m, float least_m3_s);

/// Those of the simulation's grid.
std::vector<River> great_rivers(const Network& network, float least_m3_s);

}  // namespace terrella
