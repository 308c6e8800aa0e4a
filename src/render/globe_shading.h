#pragma once

#include "image/picture.h"
#include "render/globe_scene.h"
#include "sphere/equirectangular.h"

namespace terrella {

/// Where each pixel's ray meets the planet, or the limb if it misses.
void trace_ground(const GlobeScene& scene, Tile tile, Directions& directions);

/// Where the light that falls there passed through the clouds, for every other pixel of every other row.
void trace_shadows(const GlobeScene& scene, Tile tile, Directions& directions);

/// What the rays of a tile, with its margin, found. Clouds and shadows may be empty.
struct GlobeSamples {
    Surface surface;
    std::vector<float> clouds;
    std::vector<float> shadows;
};

/// Lights one tile of `band`. If its rays all miss the planet, `samples` may be null.
void shade_globe_tile(const GlobeScene& scene, Tile tile, const GlobeSamples* samples, Band& band);

}  // namespace terrella
