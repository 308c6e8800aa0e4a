#pragma once

#include <optional>
#include <vector>

#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// Whole rows of a raster, at its own spacing: of `layer`, or without one of height.
std::vector<float> sample_rows(const Terrain& terrain, std::optional<Layer> layer,
                               const Equirectangular& raster, std::size_t top, std::size_t rows);
std::vector<float> sample_rows(const Terrain& terrain, std::optional<Layer> layer, const Window& window,
                               std::size_t top, std::size_t rows);

}  // namespace terrella
