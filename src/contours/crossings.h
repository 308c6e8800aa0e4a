#pragma once

#include <vector>

#include "terrain/contours.h"

namespace terrella {

/// Two segments, each named by the point that starts it.
struct Crossing {
    std::size_t first = 0;
    std::size_t second = 0;
    LatLon place;
};

struct Crossings {
    /// In the order of their segments.
    std::vector<Crossing> found;
    /// The search gives up on a tangle, where it could take hours.
    bool is_complete = true;
};

/// Where segments, taken as great-circle arcs, cross; or touch, if their heights differ. Those that share
/// an end do neither.
Crossings find_crossings(const Contours& contours);

}  // namespace terrella
