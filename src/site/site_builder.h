#pragma once

#include "site/built_site.h"
#include "site/stage_cache.h"

namespace terrella {

/// Reads recipes, and runs their stages through a cache.
class SiteBuilder {
public:
    /// `open` is for every base that is not itself a recipe. With no folder, nothing is cached.
    SiteBuilder(OpenAnyBase open, const Path& cache_folder, Reporter& reporter)
        : open_(std::move(open)), cache_(cache_folder, reporter), reporter_(reporter) {}

    /// If its base is another recipe, that one is built. `above` are those that stand on this one.
    Recipe read(const Path& path, std::vector<Path> above = {});

    BuiltSite build(Recipe recipe);

    StageCache& cache() { return cache_; }

private:
    OpenAnyBase open_;
    StageCache cache_;
    Reporter& reporter_;
};

/// Without the rasters that only its GeoTIFFs need. It keeps those of an engine's folder.
std::shared_ptr<const BuiltSite> only_for_pictures(BuiltSite site);

/// Without the rasters that a terrain never reads, which are most of its memory.
std::shared_ptr<const BuiltSite> only_for_terrain(BuiltSite site);

}  // namespace terrella
