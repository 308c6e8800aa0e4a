#pragma once

#include <optional>

#include "plane/raster.h"

namespace terrella {

struct PlacedPit {
    EastNorth centre;
    /// Of its rim, on average.
    double radius_m = 0;
    float floor_m = 0, rim_m = 0;
    std::optional<float> lake_level_m;
};

struct PlacedCone {
    /// The lowest place in its crater.
    EastNorth throat;
    double radius_m = 0;
};

struct FissureSegment {
    EastNorth from, to;
};

/// A site before any lava has flowed. All but the apron lie on the site's grid, and shares run from 0 to 1. A
/// mask that would be 0 everywhere is empty.
struct SiteGround {
    /// Of a lava lake's surface, where there is one.
    Raster height_m;
    /// Coarse ground all round, which agrees with `height_m` where they overlap. It may be empty.
    Raster apron_m;
    Raster lava_lake;
    /// The flat beds of lakes that become frost.
    Raster frost_floor;
    /// Lava flows round where it is positive.
    Raster obstacle;
    /// Walls that have only just collapsed, and cones that have only just been built.
    Raster fresh_wall, fresh_cone;

    std::vector<PlacedPit> pits;
    std::vector<PlacedCone> cones;
    std::vector<FissureSegment> fissures;
};

}  // namespace terrella
