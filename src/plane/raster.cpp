#include "plane/raster.h"

namespace terrella {
namespace {

/// From `b` to `c`.
float catmull_rom(float a, float b, float c, float d, float share) {
    const float before = a - b, next = c - b, after = d - b;
    return b + 0.5F * share *
                   (next - before +
                    share * (2 * before + 4 * next - after + share * (after - before - 3 * next)));
}

}  // namespace

float Raster::bicubic(EastNorth place) const {
    const double x = std::clamp(grid.column_at(place), 0.0, grid.columns - 1.0);
    const double y = std::clamp(grid.row_at(place), 0.0, grid.rows - 1.0);
    const int left = to_int(x), top = to_int(y);
    const auto along = [&](int row) {
        return catmull_rom(clamped(left - 1, row), clamped(left, row), clamped(left + 1, row),
                           clamped(left + 2, row), to_float(x - left));
    };
    return catmull_rom(along(top - 1), along(top), along(top + 1), along(top + 2), to_float(y - top));
}

}  // namespace terrella
