#pragma once

#include "plane/raster.h"

namespace terrella {

/// Lines on a plane, or the rings of an area, in which a ring within another is a hole.
struct Figure {
    /// A ring ends where it began.
    std::vector<std::vector<EastNorth>> parts;
    bool is_area = false;

    /// The cells of `grid` that cover all within `margin_m` of it.
    [[nodiscard]] PlaneGrid patch_of(const PlaneGrid& grid, double margin_m) const;
    [[nodiscard]] bool holds(EastNorth place) const;
    /// Raises `cover` to 1 within it and up to `reach_m` from it, and smoothly less for `feather_m` beyond.
    void draw(double reach_m, double feather_m, Raster& cover) const;
};

/// The nearest place on a straight line's stretch, as a share of it.
inline double share_along(EastNorth place, EastNorth from, EastNorth to) {
    return std::clamp(dot(place - from, to - from) / std::max(dot(to - from, to - from), 1e-12), 0.0, 1.0);
}

inline double distance_to_stretch_m(EastNorth place, EastNorth from, EastNorth to) {
    return length(place - from - (to - from) * share_along(place, from, to));
}

}  // namespace terrella
