#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace terrella {

/// What can be told of a site's recipe without opening the ground that it stands on.
struct RecipeOutline {
    std::string name;
    /// Whether it has a [site] or a [base], as a palette or a terrella.toml has not.
    bool is_site = false;
    /// Those that it names and that exist.
    std::vector<Path> files;
};

/// Throws an `Error` if the file is not TOML.
RecipeOutline outline_of_recipe(const Path& path);

}  // namespace terrella
