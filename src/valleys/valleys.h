// The ground below the simulation's grid. docs/zoom.md explains the method.
#pragma once

#include "valleys/network.h"
#include "valleys/texture.h"

namespace terrella {

/// Sets `ground` for the directions whose `wanted` is above 0, and leaves the rest alone. `sand` is as
/// `Surface::substrate`.
void sample_valleys(const Network& network, const Directions& directions, std::span<const float> wanted,
                    std::span<const float> sand, double spacing_m, FineGround& ground);

}  // namespace terrella
