#include "plane/patch.h"

namespace terrella {

PlaneGrid patch_over(const PlaneGrid& grid, EastNorth south_west, EastNorth north_east) {
    const auto within = [](double index, int count) {
        return to_int(std::clamp(index, 0.0, to_double(count)));
    };
    const int left = within(grid.column_at(south_west), grid.columns);
    const int right = within(grid.column_at(north_east) + 2, grid.columns);
    const int top = within(grid.row_at(north_east), grid.rows);
    const int bottom = within(grid.row_at(south_west) + 2, grid.rows);
    return {right - left, bottom - top, grid.cell_m,
            grid.north_west + EastNorth{to_double(left), to_double(-top)} * grid.cell_m};
}

Raster cropped(const Raster& raster, const PlaneGrid& patch) {
    const int left = to_int(std::lround(raster.grid.column_at(patch.centre_of(0, 0))));
    const int top = to_int(std::lround(raster.grid.row_at(patch.centre_of(0, 0))));
    return make_raster(patch, [&](int column, int row) { return raster.clamped(left + column, top + row); });
}

}  // namespace terrella
