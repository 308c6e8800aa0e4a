#pragma once

#include "earthworks/site_ground.h"

namespace terrella::test {

/// Square, and centred on (0, 0).
template <class HeightAt>
Raster ground_of(int cells, double cell_m, const HeightAt& height_at_m) {
    const PlaneGrid grid = PlaneGrid::square_round({}, cells, cell_m);
    return make_raster(grid, [&](int column, int row) { return height_at_m(grid.centre_of(column, row)); });
}

inline SiteGround plain_at_100_m(int cells, double cell_m) {
    SiteGround ground;
    ground.height_m = Raster(PlaneGrid::square_round({}, cells, cell_m), 100);
    return ground;
}

inline double slope_deg(const Raster& height_m, EastNorth from, EastNorth to) {
    return degrees(std::atan(std::abs(height_m.bilinear(to) - height_m.bilinear(from)) / length(to - from)));
}

}  // namespace terrella::test
