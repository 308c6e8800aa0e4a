// The [[flow]] tables of a recipe.
#pragma once

#include "gis/dem.h"
#include "lava/eruption.h"
#include "site/recipe_table.h"

namespace terrella {

/// Where to cut a sample of a real flow's surface.
struct CrustCut {
    Dem dem;
    DemCut cut;
    double detrend_m = 40;
    std::optional<EastNorth> downstream;
    RecipeLine line;
};

struct FlowPlan {
    /// Without its donors, which take time to read.
    Eruption eruption;
    std::optional<CrustCut> donor, distal_donor;
    RecipeLine vents_line, fissure_line;
};

std::vector<FlowPlan> read_flows(const RecipeTable& top, Key key);

}  // namespace terrella
