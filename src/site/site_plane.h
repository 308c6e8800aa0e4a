#pragma once

#include "plane/raster.h"
#include "sphere/window.h"

namespace terrella {

/// Where a site lies on a planet: on the azimuthal equidistant plane about its centre, as a `Window` does.
class SitePlane {
public:
    SitePlane(LatLon centre, double radius_m);

    /// For a grid on which a metre due east and a metre due north are these steps.
    [[nodiscard]] SitePlane skewed(EastNorth east_step, EastNorth north_step) const;

    [[nodiscard]] LatLon centre() const { return window_.origin(); }
    [[nodiscard]] double radius_m() const { return window_.radius_m(); }

    [[nodiscard]] Vec3 direction_at(EastNorth place) const;
    [[nodiscard]] EastNorth place_of(Vec3 direction) const;

private:
    /// Two samples a side, a metre apart.
    Window window_;
    Vec3 up_, east_, north_;
    EastNorth east_step_{1, 0}, north_step_{0, 1};
};

}  // namespace terrella
