#pragma once

#include <span>

#include "base/progress.h"
#include "fallout/plume.h"

namespace terrella {

/// What plumes leave on one grid, which may be coarser than the ground's. Amounts are about 1 where each kind
/// lies thickest on level ground. With no plumes, the rasters are empty.
struct Fallout {
    /// The dust of all episodes.
    Raster amount;
    /// 0 for red, 1 for orange, 2 for yellow and 3 for cream.
    Raster hue;
    /// From 0 for the last episode to 1 for the first.
    Raster age;
    /// Coarse, dark clasts.
    Raster fan;
    /// The gas that lands.
    Raster frost;

    bool operator==(const Fallout&) const = default;
};

struct SiteFallout {
    Fallout site, apron;
};

/// Where the particles of `plumes` land. `apron_m` may be empty. Plume number `i` has the key `key[i]`.
SiteFallout lay_fallout(std::span<const Plume> plumes, const Raster& height_m, const Raster& apron_m,
                        double gravity_m_s2, Key key, const Progress& progress = {});

/// The radius of the main ring: `ring_m`, or else the mean distance of the dust that lies along a line from
/// the vent on level ground. With no spread, that is v² sin 2θ / g.
double ring_radius_m(const Plume& plume, double gravity_m_s2);

}  // namespace terrella
