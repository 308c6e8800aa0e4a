// The tables [[erase]] and [[lake]].
#pragma once

#include "base/error.h"
#include "earthworks/erase.h"
#include "gis/dem.h"
#include "gis/traces.h"
#include "site/recipe_table.h"

namespace terrella {

/// Natural ground, for a site that has none of its own.
struct RoughnessDonor {
    RecipeLine line;
    Dem dem;
    DemCut cut;
    double scale = 1;
};

struct ErasePlan {
    RecipeLine line;
    std::vector<TraceFile> files;
    /// With those traces that the recipe itself draws.
    Erasure erasure;
    /// For a line of no known class.
    double width_m = 6;
    /// By class, over the built-in ones. A class of width 0 is left alone.
    std::map<std::string, double> widths_m;
    std::string class_field;
    /// If there are any, only these are erased.
    std::vector<std::string> classes;
    std::optional<RoughnessDonor> donor;
};

struct LakePlan {
    RecipeLine line;
    /// Without one, the lake is the level ground round `at`.
    std::optional<TraceFile> file;
    std::optional<EastNorth> at;
    std::string name;
    double tolerance_m = 0.06;
    bool is_frost = false;
};

ErasePlan read_erase(const RecipeTable& table);
LakePlan read_lake(const RecipeTable& table);

/// With the traces of its files too.
Erasure erasure_of(const ErasePlan& plan, const SiteFrame& frame, const Warn& warn);

FlatLake lake_of(const LakePlan& plan, const SiteFrame& frame, const Raster& height_m);

}  // namespace terrella
