// The [surface] table of a recipe, and those of its materials.
#pragma once

#include "coat/site_surface.h"
#include "site/recipe_table.h"

namespace terrella {

struct TextureFile {
    Stuff stuff;
    Path path;
    RecipeLine line;
};

struct SurfacePlan {
    /// Without the textures, which take time to read.
    SurfaceOptions options;
    std::vector<TextureFile> textures;
};

SurfacePlan read_surface(const RecipeTable& top, std::span<const Plume> plumes, double latitude_deg, Key key);

/// Reads the textures, and coats the site.
SiteSurface make_surface(const SurfacePlan& plan, const SiteGround& ground, const LavaField& lava,
                         const SiteFallout& fallout, const Progress& progress = {});

}  // namespace terrella
