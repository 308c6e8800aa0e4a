#include "plane/figure.h"

#include "plane/patch.h"

namespace terrella {
namespace {

/// From west to east.
std::vector<double> crossings_m(const Figure& figure, double north_m) {
    std::vector<double> found;
    for (const auto& ring : figure.parts) {
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const EastNorth from = ring[i - 1], to = ring[i];
            if ((from.north_m > north_m) != (to.north_m > north_m))
                found.push_back(
                    mix(from.east_m, to.east_m, (north_m - from.north_m) / (to.north_m - from.north_m)));
        }
    }
    std::ranges::sort(found);
    return found;
}

/// Of the first cell at or after a position, and within the grid.
int first_from(double position, int count) {
    return to_int(std::clamp(std::ceil(position), 0.0, to_double(count)));
}

void draw_stretch(EastNorth from, EastNorth to, double reach_m, double feather_m, Raster& cover) {
    const PlaneGrid& grid = cover.grid;
    const double far_m = reach_m + feather_m, rise_m = to.north_m - from.north_m;
    const int top = first_from(grid.row_at({0, std::max(from.north_m, to.north_m) + far_m}), grid.rows);
    const int bottom = first_from(grid.row_at({0, std::min(from.north_m, to.north_m) - far_m}), grid.rows);
    for (int row = top; row < bottom; ++row) {
        // Only the part of the stretch that comes near this row matters.
        const auto east_at_m = [&](double aside_m) {
            const double share =
                (grid.centre_of(0, row).north_m + aside_m - from.north_m) / (rise_m == 0 ? 1e-9 : rise_m);
            return mix(from.east_m, to.east_m, std::clamp(share, 0.0, 1.0));
        };
        const auto [west_m, east_m] = std::minmax({east_at_m(-far_m), east_at_m(far_m)});
        const int right = first_from(grid.column_at({east_m + far_m, 0}), grid.columns);
        for (int column = first_from(grid.column_at({west_m - far_m, 0}), grid.columns); column < right;
             ++column) {
            const double beyond_m = distance_to_stretch_m(grid.centre_of(column, row), from, to) - reach_m;
            cover(column, row) =
                std::max(cover(column, row), smoothstep(1, 0, to_float(beyond_m / (feather_m + 1e-9))));
        }
    }
}

}  // namespace

PlaneGrid Figure::patch_of(const PlaneGrid& grid, double margin_m) const {
    EastNorth least{HUGE_VAL, HUGE_VAL}, most{-HUGE_VAL, -HUGE_VAL};
    for (const auto& part : parts) {
        for (const EastNorth place : part) {
            least = {std::min(least.east_m, place.east_m), std::min(least.north_m, place.north_m)};
            most = {std::max(most.east_m, place.east_m), std::max(most.north_m, place.north_m)};
        }
    }
    if (least.east_m > most.east_m) return {};
    return patch_over(grid, least - EastNorth{margin_m, margin_m}, most + EastNorth{margin_m, margin_m});
}

bool Figure::holds(EastNorth place) const {
    const std::vector<double> east_m = crossings_m(*this, place.north_m);
    return is_area && (std::ranges::lower_bound(east_m, place.east_m) - east_m.begin()) % 2 == 1;
}

void Figure::draw(double reach_m, double feather_m, Raster& cover) const {
    const PlaneGrid& grid = cover.grid;
    for (const auto& part : parts) {
        for (std::size_t i = 1; i < part.size(); ++i)
            draw_stretch(part[i - 1], part[i], reach_m, feather_m, cover);
    }
    const PlaneGrid patch = is_area ? patch_of(grid, 0) : PlaneGrid{};
    for (int patch_row = 0; patch_row < patch.rows; ++patch_row) {
        const int row = to_int(std::lround(grid.row_at(patch.centre_of(0, patch_row))));
        const std::vector<double> east_m = crossings_m(*this, grid.centre_of(0, row).north_m);
        const auto cell = [&](std::size_t crossing) {
            return &cover(0, row) + first_from(grid.column_at({east_m[crossing], 0}), grid.columns);
        };
        for (std::size_t i = 1; i < east_m.size(); i += 2) std::fill(cell(i - 1), cell(i), 1.0F);
    }
}

}  // namespace terrella
