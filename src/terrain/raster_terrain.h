#pragma once

#include <memory>
#include <vector>

#include "terrain/terrain.h"

namespace terrella {

/// Heights over a whole planet, evenly spaced in latitude and longitude.
struct HeightRaster {
    static constexpr std::size_t max_cells = std::size_t{1} << 30;

    /// The columns go once round the planet, eastward, and none is repeated.
    std::size_t width = 0;
    std::size_t height = 0;
    /// Of the first column's centre.
    double first_lon_deg = 0;
    /// From each pole to the centre of the nearest row: 0, 0.5 or 1.
    double north_gap_rows = 0.5;
    double south_gap_rows = 0.5;
    /// Row by row from the north. All are finite.
    std::vector<float> heights_m;
};

/// Interpolates the raster with Catmull-Rom splines, round the planet and across its poles, and never
/// leaves the raster's range. At the raster's own spacing or finer, a cell's centre has exactly the
/// cell's height; wider spacings blend copies that are averaged down. The range of heights in `planet`
/// is filled in.
std::unique_ptr<Terrain> raster_terrain(Planet planet, HeightRaster raster);

}  // namespace terrella
