#pragma once

#include <memory>

#include "site/built_site.h"
#include "site/site_plane.h"
#include "terrain/terrain.h"

namespace terrella {

/// Where a site lies on its own `site_terrain`.
SitePlane plane_of(const Recipe& recipe);

/// The site, then its apron, and beyond that its source. Round a DEM lies a plain, on an airless world that
/// has the recipe's gravity.
std::unique_ptr<Terrain> site_terrain(const std::shared_ptr<const BuiltSite>& site);

/// `planet` with a site blended into it at `centre`. One that was built on other ground is raised or lowered
/// to fit.
std::unique_ptr<Terrain> with_site(std::shared_ptr<const Terrain> planet,
                                   std::shared_ptr<const BuiltSite> site, LatLon centre);

}  // namespace terrella
