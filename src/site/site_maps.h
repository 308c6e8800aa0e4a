#pragma once

#include <string>
#include <vector>

#include "base/progress.h"
#include "site/built_site.h"
#include "site/stage_cache.h"

namespace terrella {

/// Roughly what a site's maps take on disk.
std::uintmax_t map_bytes(const PlaneGrid& grid);

/// Writes the GeoTIFFs that docs/sites.md lists, and returns their names. None appears until all are whole.
/// One that the cache knows to be there already is left alone.
std::vector<std::string> write_maps(const BuiltSite& site, const Path& folder, StageCache& cache,
                                    const Progress& progress);

}  // namespace terrella
