#pragma once

#include "base/crew.h"
#include "base/reporter.h"
#include "pack/recipe.h"
#include "sources/source.h"

namespace terrella {

/// From the source's settings, and defaults for those that are open.
PackRecipe pack_recipe(const Source& source);

struct PackOptions {
    Path out_dir = "out";
    bool only_plans = false;
    /// Goes on from where a run like it was cut short, and lets a later one do the same.
    bool resumes = false;
};

/// Prints a plan, and then replaces the planet's pack, fallback GeoTIFF and manifest under `out_dir`: all
/// three, or if anything fails, none.
void export_pack(const Source& source, const PackOptions& options, Reporter& reporter, Crew& crew);

}  // namespace terrella
