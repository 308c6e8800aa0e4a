#pragma once

#include <optional>
#include <vector>

#include "sphere/frame.h"
#include "terrain/terrain.h"

namespace terrella {

/// Whole rows of a raster, at its own spacing: of `layer`, or without one of height.
std::vector<float> sample_rows(const Terrain& terrain, std::optional<Layer> layer, const Frame& frame,
                               std::size_t top, std::size_t rows);

inline std::vector<float> sample_rows(const Terrain& terrain, std::optional<Layer> layer,
                                      const Equirectangular& raster, std::size_t top, std::size_t rows) {
    return sample_rows(terrain, layer, Frame(raster, terrain.planet().radius_m), top, rows);
}

}  // namespace terrella
