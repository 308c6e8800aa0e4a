#pragma once

#include "sphere/grid.h"

namespace terrella {

/// How cracked the ice of a frozen world is, from 0 to 1: long arcs of every width that cross.
Field crack_ice(const Grid& grid, Key key, std::size_t count);

}  // namespace terrella
