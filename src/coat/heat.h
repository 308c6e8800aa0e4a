// What is molten at a site, and what it lights.
#pragma once

#include "coat/landform.h"
#include "coat/materials.h"
#include "earthworks/site_ground.h"
#include "lava/lava_field.h"

namespace terrella {

struct Heat {
    Raster emission;
    /// Of the lakes' crust, as in `CrustSample`. It is empty if there are none.
    Raster crust_tone;
};

/// `height_m` and `tops` are of the ground with its lava.
Heat find_heat(const Raster& height_m, const SiteGround& ground, const LavaField& lava, const Landform& tops,
               const SurfaceOptions& options);

/// The light on ground that is near `emission` and hardly above it.
Raster glow_of(const Raster& emission, const Raster& height_m, double reach_m);

}  // namespace terrella
