#pragma once

#include "painters/crater_field.h"

namespace terrella {

/// A barren world's history: old craters, then floods of lava, then young craters.
struct CrateredPlan {
    Cratered form;
    Body body;
    float peak_m;
    std::uint32_t seed;
    /// The middle of the side that has the maria, the dark coat or the great basin.
    Vec3f near_side;
    /// Troughs and ridges run round this.
    Vec3f axis;
    /// Lava fills the ground that lies below this, after the near side's bias.
    float flood_m = 0;
    CraterField old_craters, young_craters;
};

}  // namespace terrella
