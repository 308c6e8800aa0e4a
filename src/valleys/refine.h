#pragma once

#include <span>

#include "sphere/cube.h"
#include "valleys/reach.h"

namespace terrella {

/// The reaches of `scale` that come within `margin` cells of a tract: the halves of those of the level above,
/// and new tributaries wherever those leave room. `coarser` must hold all within `Scale::margin` of the
/// tract's parent. Any two tracts give the same reaches, in the same order, where their margins overlap.
std::vector<Reach> refined(std::span<const Reach> coarser, const Scale& scale, cube::Square tract,
                           float margin, float sea_level_m);

/// Whether it, or its water, may come within `margin` cells.
bool comes_near(const Reach& reach, const cube::Region& region, const Scale& scale, float margin);

}  // namespace terrella
