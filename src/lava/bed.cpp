#include "lava/bed.h"

namespace terrella {

double LavaBed::height_m(EastNorth place) const {
    const auto on_map = [&](EastNorth at) { return to_double(ground_m.bilinear(at)) + lava_m.bilinear(at); };
    if (grid().inset_m(place) >= grid().cell_m / 2) return on_map(place);
    const EastNorth first = grid().centre_of(0, 0),
                    last = grid().centre_of(grid().columns - 1, grid().rows - 1);
    const EastNorth edge{std::clamp(place.east_m, first.east_m, last.east_m),
                         std::clamp(place.north_m, last.north_m, first.north_m)};
    return 2 * on_map(edge) - on_map(edge + edge - place);
}

EastNorth LavaBed::gradient(EastNorth place, double reach_m) const {
    const auto rise = [&](EastNorth step) { return height_m(place + step) - height_m(place - step); };
    return EastNorth{rise({reach_m, 0}), rise({0, reach_m})} * (0.5 / reach_m);
}

bool has_obstacle_near(const Raster& obstacle, EastNorth place, double reach_m) {
    if (obstacle.empty()) return false;
    const PlaneGrid& grid = obstacle.grid;
    const double x = grid.column_at(place), y = grid.row_at(place), reach = reach_m / grid.cell_m;
    const int own_column = to_int(std::lround(x)), own_row = to_int(std::lround(y)), most = to_int(reach) + 1;
    for (int row = own_row - most; row <= own_row + most; ++row) {
        for (int column = own_column - most; column <= own_column + most; ++column) {
            if (obstacle.clamped(column, row) <= 0) continue;
            if (column == own_column && row == own_row) return true;
            if (square(column - x) + square(row - y) <= square(reach)) return true;
        }
    }
    return false;
}

}  // namespace terrella
