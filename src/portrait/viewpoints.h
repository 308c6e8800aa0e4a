// Where the usual cameras stand, for any site.
#pragma once

#include "portrait/subject.h"

namespace terrella {

/// A line of sight to a point on the site.
struct Viewpoint {
    Vec3f target;
    double heading_deg = 0;
    /// Of the line, below level.
    double pitch_deg = 0;
    double distance_m = 0;
    double lens_deg = 60;
    /// How far above the target the camera is aimed.
    double tilt_deg = 0;

    [[nodiscard]] Vec3f eye() const;
    /// Steepens the line until the ground leaves it clear, to within `slack` times its length of the target.
    void rise_clear(const SiteSubject& subject, double slack = 0.03);
};

struct SunPlace {
    double azimuth_deg = 0, elevation_deg = 0;
};

/// Low enough to show the relief, and high enough to light most of it. `camera` counts among `usual_cameras`.
SunPlace usual_sunlight(const SiteSubject& subject, std::size_t camera);

Viewpoint usual_viewpoint(const SiteSubject& subject, const Terrain& terrain, std::size_t camera,
                          double sun_azimuth_deg);

}  // namespace terrella
