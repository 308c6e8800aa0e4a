#pragma once

#include <numeric>

#include "lava/lava_field.h"

namespace terrella::test {

inline constexpr double earth_m_s2 = 9.81, io_m_s2 = 1.796, day_s = 86400;

template <class HeightAt>
Raster ground_of(const PlaneGrid& grid, const HeightAt& height_at) {
    return make_raster(grid, [&](int column, int row) { return height_at(grid.centre_of(column, row)); });
}

/// It falls towards `downhill`, which is of length 1.
inline Raster tilted_plane(const PlaneGrid& grid, double slope_deg, EastNorth downhill = {1, 0}) {
    return ground_of(
        grid, [&](EastNorth place) { return 500 - std::tan(radians(slope_deg)) * dot(place, downhill); });
}

inline Eruption eruption_at(EastNorth vent, double volume_m3, double days,
                            std::optional<double> strength_pa = {}) {
    Eruption eruption;
    eruption.vents = {vent};
    eruption.volume_m3 = volume_m3;
    eruption.duration_s = days * day_s;
    eruption.yield_strength_pa = strength_pa;
    return eruption;
}

inline LavaField poured(const Raster& ground_m, const Eruption& eruption, double gravity_m_s2 = earth_m_s2,
                        const Raster& obstacle = {}) {
    return pour_lava(ground_m, obstacle, {&eruption, 1}, gravity_m_s2);
}

inline double volume_m3(const LavaField& field) {
    const Raster& thickness_m = field.thickness_m;
    return std::accumulate(thickness_m.values.begin(), thickness_m.values.end(), 0.0) *
           square(thickness_m.grid.cell_m);
}

/// Calls `visit(place, thickness_m)` for each cell that has lava.
template <class Visit>
void for_each_covered(const LavaField& field, const Visit& visit) {
    const PlaneGrid& grid = field.thickness_m.grid;
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            if (field.thickness_m(column, row) > 0)
                visit(grid.centre_of(column, row), field.thickness_m(column, row));
        }
    }
}

/// How far from (0, 0) lava gets in a direction.
inline double reach_m(const LavaField& field, EastNorth direction = {1, 0}) {
    double furthest_m = -HUGE_VAL;
    for_each_covered(
        field, [&](EastNorth place, float) { furthest_m = std::max(furthest_m, dot(place, direction)); });
    return furthest_m;
}

}  // namespace terrella::test
