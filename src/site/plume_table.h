// The [[plume]] tables of a recipe.
#pragma once

#include "fallout/plume.h"
#include "site/recipe_table.h"

namespace terrella {

/// Those that are switched off are checked, and left out.
std::vector<Plume> read_plumes(const RecipeTable& top);

}  // namespace terrella
