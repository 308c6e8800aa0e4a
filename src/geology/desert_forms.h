#pragma once

#include "geology/relief.h"

namespace terrella {

/// Adds what a subtype has more of than plates alone would give: canyons in raised tablelands, and floods of
/// lava.
void add_desert_forms(const Grid& grid, const Weathered& form, Key key, Relief& relief);

}  // namespace terrella
