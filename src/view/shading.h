#pragma once

#include "view/scene.h"

namespace terrella {

/// The linear light that reaches each sample of a row of `sight`, counted from its top.
void shade_row(const ViewScene& scene, const Sight& sight, std::size_t row, Points& light);

/// Makes a row of pixels from two rows of samples, twice as long. `row` varies the dither.
void develop_row(Color gain, const Points& upper, const Points& lower, std::size_t row,
                 std::span<Pixel> pixels);

}  // namespace terrella
