#pragma once

#include <vector>

#include "render/tints.h"

namespace terrella {

/// A thin sheet in the plane of the equator. Lengths are in the planet's radii.
struct Rings {
    static constexpr std::size_t steps = 2048;

    Rings(const Body& body, const Tints& tints);

    /// Straight through, at a distance from the planet's centre.
    [[nodiscard]] float optical_depth(float radius) const;

    float inner, outer;
    /// The running sum of the optical depth, from which any stretch's mean follows: `steps + 2` values.
    std::vector<float> depth_sums;
    /// The colours of thin and dense ring, in sRGB.
    Color dusty, icy;
};

/// The share of the star's light that the rings let through to a point. `pole` and `sun` are unit vectors.
float ring_transmission(const Rings& rings, Vec3f point, Vec3f pole, Vec3f sun);

}  // namespace terrella
