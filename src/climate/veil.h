#pragma once

#include <span>

#include "sphere/geometry.h"

namespace terrella {

/// A veil's opacity runs from this, in its dark markings, to 1.
inline constexpr float thinnest_veil = 0.96F;

/// An unbroken deck like Venus's, whose winds draw its markings back from the equator into chevrons.
void veil_opacity(const Points& directions, float spin, Key key, std::span<float> opacities);

}  // namespace terrella
