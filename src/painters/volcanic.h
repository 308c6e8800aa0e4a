#pragma once

#include <vector>

#include "body/subtypes.h"
#include "sphere/geometry.h"

namespace terrella {

inline constexpr float lava_k = 1450;

/// Lengths are on the unit sphere, and are 0 for what a vent lacks.
struct Vent {
    Vec3f centre;
    float reach = 0;
    Vec3f heading;
    float patera_rad = 0;
    /// The patera's length over its width.
    float stretch = 1;
    float flow_rad = 0;
    /// Of the ring where its plume falls.
    float plume_rad = 0;
    float shield_rad = 0;
    /// From 0 for a dead vent, which sulphur has coated, to 1.
    float activity = 0;
    /// From -1, for pale frost, to 1, for red sulphur.
    float fallout = 0;
};

struct VolcanicPlan {
    Volcanic form;
    float peak_m;
    std::uint32_t seed;
    std::vector<Vent> vents;
};

}  // namespace terrella
