#pragma once

#include <optional>

#include "geology/ice_cracks.h"
#include "painters/crater_field.h"

namespace terrella {

struct IcyPlan {
    Icy form;
    Body body;
    float peak_m;
    std::uint32_t seed;
    /// The middle of the great plain, or of the stained side.
    Vec3f heart;
    CraterField craters;
    std::optional<IceCracks> cracks;
};

}  // namespace terrella
