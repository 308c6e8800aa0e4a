#pragma once

#include "view/scene.h"

namespace terrella {

struct ShadedRow {
    /// Linear.
    Points light;
    /// 1 for a sample on water or its ice, and otherwise 0.
    std::vector<float> water;
};

/// `row` counts from the top of `sight`.
void shade_row(const ViewScene& scene, const Sight& sight, std::size_t row, ShadedRow& shaded);

/// Makes a row of pixels from two rows of samples, twice as long. `row` varies the dither.
void develop_row(Color gain, const Points& upper, const Points& lower, std::size_t row,
                 std::span<Pixel> pixels);

}  // namespace terrella
