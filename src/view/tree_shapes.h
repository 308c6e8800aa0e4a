#pragma once

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// A clump of leaves or needles, in heights of its tree from the foot of the trunk.
struct Sprig {
    Vec3f place;
    /// The shares of sunlight and skylight that the rest of the tree leaves it.
    float sun = 0, sky = 0;
};

struct TreeShape {
    /// Of the shapes of `tree_shapes`, this many are broadleaved, and then as many are conifers.
    static constexpr std::size_t of_each_kind = 4;

    /// In no order, so that the first few, drawn larger, stand for the whole from afar.
    std::vector<Sprig> sprigs;
    /// The crown, as an upright ellipsoid.
    float middle = 0, half_height = 0, radius = 0;
};

/// Lit from `sun`, which lies in the plane of y and z.
std::vector<TreeShape> tree_shapes(Vec3f sun);

}  // namespace terrella
