#pragma once

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// One of more places than could be listed.
struct Site {
    Vec3 centre;
    Key key;
};

/// Those within `cap`, of sites strewn evenly over the sphere. Any two come in the same order for any cap.
std::vector<Site> sites_in(Cap cap, double per_steradian, Key key);

/// A random unit vector along the ground.
Vec3 heading_at(Vec3 place, Key key);

}  // namespace terrella
