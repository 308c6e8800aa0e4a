#pragma once

#include <memory>

#include "site/built_site.h"
#include "site/site_plane.h"
#include "terrain/terrain.h"

namespace terrella {

/// The circles about a map's centre between which a site gives way to the ground round it.
struct SiteReach {
    SiteReach(const PlaneGrid& map, const PlaneGrid& apron);

    /// Places all round, where the site and that ground count alike.
    [[nodiscard]] std::vector<EastNorth> ring() const;

    /// Through the map's corners, and within the apron if that is wide enough.
    double inner_m, outer_m;
};

/// How a site meets the ground under it.
struct Footing {
    /// It was built on that very ground, which so has more detail than its apron.
    bool is_native = false;
    float lift_m = 0;
};

/// `under` must have a body and a surface.
std::unique_ptr<Terrain> overlaid(std::shared_ptr<const Terrain> under, std::shared_ptr<const BuiltSite> site,
                                  const SitePlane& plane, Footing footing);

}  // namespace terrella
