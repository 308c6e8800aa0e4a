#pragma once

#include "base/random.h"
#include "earthworks/site_ground.h"

namespace terrella {

/// A scoria cone. The defaults are the proportions of fresh ones on Earth.
struct ConeShape {
    /// Of its foot.
    double radius_m = 150;
    /// Of its rim, on average. By default 0.3 of the radius.
    std::optional<double> height_m = {};
    /// Its crater's width over its own.
    double crater_share = 0.36;
    /// The bearing on which lava has carried the rim away, if it has.
    std::optional<double> breach_deg = {};
};

/// Throws if it does not fit on the map.
void build_cone(const ConeShape& shape, EastNorth centre, bool is_fresh, Key key, SiteGround& ground);

}  // namespace terrella
