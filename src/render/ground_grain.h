#pragma once

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// Noise that is fixed to the ground, for fraying the edges of woods, rock and snow. Both fields are mostly
/// within ±1, and hold nothing finer than the spacing can show.
struct GroundGrain {
    void sample(const Directions& directions, double radius_m, double spacing_m);

    /// Blotches from 16 m to a few kilometres across.
    std::vector<float> patches;
    /// The crowns of trees and boulders or, from further off, their clumps.
    std::vector<float> speckle;
};

}  // namespace terrella
