#pragma once

#include "image/color.h"
#include "sphere/geometry.h"

namespace terrella {

struct Development {
    /// The exposure, in the colour of the star.
    Color gain{1, 1, 1};
    /// Whether shadows deepen and highlights roll off.
    bool is_toned = true;
};

/// Makes a row of pixels from two rows of samples, twice as long. `row` varies the dither.
void develop_row(Development development, const Points& upper, const Points& lower, std::size_t row,
                 std::span<Pixel> pixels);

}  // namespace terrella
