#pragma once

#include "plane/raster.h"

namespace terrella {

/// All the flows of a site, on its grid.
struct LavaField {
    /// What is added to the ground, the texture of its surface included.
    Raster thickness_m;
    /// Of the top unit: from 0 for the last to 1 for the first, and 0 where there is none.
    Raster age;
    /// Those that erupted, along fissures too.
    std::vector<EastNorth> vents;
    double erupted_m3 = 0;
    /// What ran over the edge of the map.
    double lost_m3 = 0;
};

}  // namespace terrella
