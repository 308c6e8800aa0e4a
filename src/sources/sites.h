// Joins volcanic sites to the other sources, which they both stand on and lie in.
#pragma once

#include "site/site_area.h"
#include "site/site_builder.h"

namespace terrella {

struct LaidSite {
    std::string name;
    SiteArea area;
};

/// One whose recipes can have any source as their base.
SiteBuilder site_builder(const Path& cache_folder, Reporter& reporter);

/// Builds the sites that a world's definition lists, and blends them into it in that order. It adds to
/// `laid`, if given.
std::unique_ptr<Terrain> with_listed_sites(std::unique_ptr<Terrain> world, Reporter& reporter,
                                           std::vector<LaidSite>* laid = nullptr);

}  // namespace terrella
