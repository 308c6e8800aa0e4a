#pragma once

#include "plane/raster.h"
#include "sphere/window.h"

namespace terrella {

/// Where a site lies on a planet: on the azimuthal equidistant plane about its centre, as a `Window` does.
class SitePlane {
public:
    SitePlane(LatLon centre, double radius_m);

    [[nodiscard]] LatLon centre() const { return window_.origin(); }
    [[nodiscard]] double radius_m() const { return window_.radius_m(); }

    [[nodiscard]] Vec3 direction_at(EastNorth place) const {
        return window_.direction_at({place.east_m + 1, 1 - place.north_m});
    }

    [[nodiscard]] EastNorth place_of(Vec3 direction) const {
        const EastNorth flat{dot(direction, east_), dot(direction, north_)};
        const double sine2 = dot(flat, flat), cosine = dot(direction, up_);
        // Within 0.03 rad the series of asin(s) / s is exact, and far quicker.
        if (sine2 < 1e-3 && cosine > 0) {
            return flat * (radius_m() * (1 + sine2 * (1.0 / 6 + sine2 * (3.0 / 40 + sine2 * (5.0 / 112)))));
        }
        const double away_m = radius_m() * std::atan2(std::sqrt(sine2), cosine);
        return sine2 > 0 ? flat * (away_m / std::sqrt(sine2)) : EastNorth{away_m, 0};
    }

private:
    /// Two samples a side, a metre apart.
    Window window_;
    Vec3 up_, east_, north_;
};

inline SitePlane::SitePlane(LatLon centre, double radius_m)
    : window_({centre, 2}, 2, radius_m),
      up_(direction_of(window_.origin())),
      east_{-std::sin(radians(window_.origin().lon_deg)), std::cos(radians(window_.origin().lon_deg)), 0},
      north_(cross(up_, east_)) {}

}  // namespace terrella
