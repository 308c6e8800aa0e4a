#pragma once

#include "painters/crater_field.h"

namespace terrella {

struct MoltenPlan {
    Molten form;
    float peak_m;
    std::uint32_t seed;
    float crust_k, magma_k;
    /// The middle of the hotter side.
    Vec3f day_side;
    CraterField craters;
};

}  // namespace terrella
