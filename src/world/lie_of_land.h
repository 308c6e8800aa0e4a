#pragma once

#include "sphere/field_stack.h"
#include "sphere/grid.h"

namespace terrella {

/// The x, y and z of `Places::uphill`, and then `Places::provinces`, at half the grid's resolution.
FieldStack lie_of_land(const Grid& fine, const Field& fine_height_m, Key key);

}  // namespace terrella
