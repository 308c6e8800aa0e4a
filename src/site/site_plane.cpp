#include "site/site_plane.h"

namespace terrella {
namespace {

double area_between(EastNorth a, EastNorth b) {
    return a.east_m * b.north_m - a.north_m * b.east_m;
}

}  // namespace

SitePlane::SitePlane(LatLon centre, double radius_m)
    : window_({centre, 2}, 2, radius_m),
      up_(direction_of(window_.origin())),
      east_{-std::sin(radians(window_.origin().lon_deg)), std::cos(radians(window_.origin().lon_deg)), 0},
      north_(cross(up_, east_)) {}

SitePlane SitePlane::skewed(EastNorth east_step, EastNorth north_step) const {
    SitePlane plane = *this;
    plane.east_step_ = east_step;
    plane.north_step_ = north_step;
    return plane;
}

Vec3 SitePlane::direction_at(EastNorth place) const {
    const double scale = 1 / area_between(east_step_, north_step_);
    return window_.direction_at(
        {1 + scale * area_between(place, north_step_), 1 - scale * area_between(east_step_, place)});
}

EastNorth SitePlane::place_of(Vec3 direction) const {
    const double east = dot(direction, east_), north = dot(direction, north_), cosine = dot(direction, up_);
    const double sine2 = square(east) + square(north);
    if (sine2 == 0 && cosine < 0) return east_step_ * (pi * radius_m());
    // Within 0.03 rad the series of asin(s) / s is exact, and far quicker.
    const double angle_over_sine = sine2 < 1e-3 && cosine > 0
                                       ? 1 + sine2 * (1.0 / 6 + sine2 * (3.0 / 40 + sine2 * (5.0 / 112)))
                                       : std::atan2(std::sqrt(sine2), cosine) / std::sqrt(sine2);
    return (east_step_ * east + north_step_ * north) * (radius_m() * angle_over_sine);
}

}  // namespace terrella
