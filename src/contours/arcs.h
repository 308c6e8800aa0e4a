// Points and great-circle arcs, as the whole module must agree on them.
#pragma once

#include <cmath>

#include "sphere/geometry.h"

namespace terrella {

/// The one name of a place that has several: at a pole, on the 180th meridian or beyond it.
inline LatLon canonical(LatLon place) {
    if (std::abs(place.lat_deg) == 90) return {place.lat_deg, 0};
    if (std::abs(place.lon_deg) < 180) return place;
    const double lon_deg = std::remainder(place.lon_deg, 360.0);
    return {place.lat_deg, lon_deg == -180 ? 180 : lon_deg};
}

/// a × b, which points to the left of the arc from a to b. In this form it keeps its digits for a short
/// arc, and the reverse arc gives exactly the opposite.
inline Vec3 arc_normal(Vec3 a, Vec3 b) {
    return cross(a + b, b - a) * 0.5;
}

inline double squared_distance(Vec3 a, Vec3 b) {
    return dot(a - b, a - b);
}

/// Rounding, in the points and in the arithmetic, moves `dot(arc_normal(a, b), c)` by less than this.
inline constexpr double side_error = 4e-15;

}  // namespace terrella
