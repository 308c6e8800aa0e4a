#pragma once

#include "pack/pyramid.h"
#include "pack/recipe.h"
#include "terrain/faceted.h"

namespace terrella {

/// The part of a face between two of its points, of which `low` has the lesser x and y.
Quad quad_between(healpix::FacePoint low, healpix::FacePoint high);

/// True only if the `stored` tile, which is `tile` or an ancestor of it, gives every point of `tile` within
/// the recipe's bound, and all of them lie within its range. Then nothing below `tile` needs to be sampled.
bool is_provably_served(TileId tile, TileId stored, const Faceted& ground, const PackRecipe& recipe,
                        const StoredTiles& tiles);

}  // namespace terrella
