#pragma once

#include "view/sight.h"
#include "view/tree_shapes.h"

namespace terrella {

inline constexpr float tallest_tree_m = 28;

/// How much darker a canopy is than the open ground beside it, in sRGB.
inline constexpr Color canopy_tint{0.63F, 0.72F, 0.63F};

/// Stands trees wherever there is forest near enough for them to be told apart, and lays their shadows on
/// the ground. The land's own shadows must have been cast.
void plant_trees(const Camera& camera, float fineness, std::span<const TreeShape> shapes, Plots& plots);

void draw_trees(const Camera& camera, std::span<const Shown> shown, std::span<const TreeShape> shapes,
                Sight& sight);

}  // namespace terrella
