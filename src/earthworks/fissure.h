#pragma once

#include <span>

#include "base/random.h"
#include "earthworks/site_ground.h"

namespace terrella {

/// A dyke twists as it nears the surface, and breaks it in segments that each step aside from the last. They
/// depend on the trace alone, so that lava from the same trace rises in the same cracks.
std::vector<FissureSegment> broken_into_segments(std::span<const EastNorth> trace);

struct FissureShape {
    double width_m = 7, depth_m = 6;
    /// The height of the spatter heaped on both sides.
    double rampart_m = 3;
    /// Built over the segments, and of many sizes up to `cone_radius_m`.
    int cones = 0;
    double cone_radius_m = 60;
};

/// Throws if a cone does not fit on the map.
void open_fissure(std::span<const EastNorth> trace, const FissureShape& shape, bool is_fresh, Key key,
                  SiteGround& ground);

}  // namespace terrella
