#pragma once

#include "body/body.h"
#include "sphere/field_stack.h"
#include "sphere/grid.h"

namespace terrella {

/// One day's weather, without its fine texture. The stack holds, in order:
///
///   cover     cloud forms where this, with the texture, is above 0
///   heaping   0 for smooth sheets and streaks, and 1 for fields of separate heaps
///   x, y, z   where the air came from, relative to where it is; texture is fixed to the air
///
/// `moisture` is `Surface::moisture` on `grid`.
FieldStack cloud_cover(const Body& body, const Grid& grid, const Field& moisture, Key key);

}  // namespace terrella
