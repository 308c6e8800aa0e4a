#pragma once

#include <span>

#include "base/progress.h"
#include "lava/eruption.h"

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

/// Pours each eruption in turn. Lava keeps out of cells where `obstacle`, which may be empty, is positive.
/// Each eruption needs a source outside them. The thickness adds up to `erupted_m3` less `lost_m3`.
LavaField pour_lava(const Raster& ground_m, const Raster& obstacle, std::span<const Eruption> eruptions,
                    double gravity_m_s2, const Progress& progress = {});

}  // namespace terrella
