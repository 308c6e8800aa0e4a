#pragma once

#include <array>
#include <string>

#include "plane/raster.h"

namespace terrella {

/// Red, green and blue, in linear light.
using ColorRaster = std::array<Raster, 3>;

struct MaterialWeight {
    std::string name;
    /// All materials' sum to 255 in each cell.
    std::vector<std::uint8_t> weight;
};

/// How a finished site looks. All but the apron's lie on its grid.
struct SiteSurface {
    ColorRaster albedo, apron_albedo;
    /// From 0 to 1, and what it sheds on the ground nearby.
    Raster emission, glow;
    /// As an engine's material has it, from 0 for a mirror to 1.
    Raster roughness;
    /// Height above the ground round about.
    Raster position_m;
    /// What stays of the fallout and the frost.
    Raster deposit, frost;
    ColorRaster deposit_color;
    std::vector<MaterialWeight> materials;
};

}  // namespace terrella
