#pragma once

#include <array>
#include <string>

#include "base/progress.h"
#include "coat/materials.h"
#include "earthworks/site_ground.h"
#include "fallout/fallout.h"
#include "lava/lava_field.h"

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
    /// What stays of the fallout, about 1 on a main ring, and the share of the ground under frost.
    Raster deposit, frost;
    ColorRaster deposit_color;
    /// In the order of `Stuff`.
    std::vector<MaterialWeight> materials;
    /// From 0 for the last episode to 1 for the first, and what stays of the coarse clasts.
    Raster deposit_age, fan;
};

/// Any raster but the ground's heights may be empty.
SiteSurface coat_site(const SiteGround& ground, const LavaField& lava, const SiteFallout& fallout,
                      const SurfaceOptions& options, const Progress& progress = {});

}  // namespace terrella
