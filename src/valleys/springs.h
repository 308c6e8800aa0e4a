#pragma once

#include <span>

#include "sphere/cube.h"
#include "valleys/reach.h"

namespace terrella {

struct Spring {
    /// Its bed is the height of the ground so far, and its floor that of any valley that it lies in.
    Node node;
    /// The number of the older reach to whose start it falls most readily.
    std::uint32_t outfall;
};

/// Of places scattered one to a cell within `margin` cells of a tract, those that are clear of all `older`
/// streams. They are in order of face, row and column.
std::vector<Spring> springs_near(std::span<const Reach> older, const Scale& scale, cube::Square tract,
                                 float margin);

}  // namespace terrella
