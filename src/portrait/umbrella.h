#pragma once

#include "portrait/subject.h"

namespace terrella {

/// A round cloud of particles, which thins from its middle as a Gaussian does.
struct Puff {
    /// On the site. `way` is where it is going, and of unit length.
    Vec3f point, way;
    float deviation_m = 0;
    /// The area of all the shadows of its particles.
    float shade_m2 = 0;
    /// Its light where it is opaque.
    Vec3f color;
};

struct Umbrella {
    std::vector<Puff> stem, canopy;
};

struct Onlooker {
    /// On the site.
    Vec3f eye, to_sun;
    /// 1 by day, and far less at night.
    Vec3f daylight;
};

/// The radius of the umbrella that is drawn, which is twice its height. It is the longest throw, v² / g, but
/// for an eye too near to take that in, which is shown the umbrella of the slower particles.
float umbrella_reach_m(const SiteSubject& subject, const Plume& plume, Vec3f eye);

/// Where a plume's particles are at one moment: strands on parabolas, which rise as a stem and spread under
/// one canopy.
Umbrella umbrella_of(const SiteSubject& subject, const KeyedPlume& keyed, const Onlooker& onlooker);

}  // namespace terrella
