// A row of a view that has a scenery.
#pragma once

#include "view/scene.h"

namespace terrella {

/// Finds what each sample sees, and has the scenery dress it. `row` counts from the top of `sight`.
void dress_row(const ViewScene& scene, const Sight& sight, std::size_t row, Skin& skin);

/// Lights the scenery's share of the row, over the view's own `light`, and then has the scenery veil it.
void light_row(const ViewScene& scene, Skin& skin, Points& light);

}  // namespace terrella
