// The shape of the ground, in the terms that decide what covers it.
#pragma once

#include "plane/raster.h"

namespace terrella {

/// Topographic position at four sizes: positive on rises, negative in lows, and with a deviation near 1 on
/// any ground that is not flat. Each sums several octaves, so that no one size of spot stands out.
struct Landform {
    Raster fine, middle, broad, vast;
    /// Positive where the ground is rougher than its surroundings, in doublings.
    Raster rough;
};

/// `fine` is centred on forms about 6 `unit_m` across, `middle` on 6 times that, and so on. Each
/// lies on the coarsest grid that holds it, and is empty if no octave adds to it.
/// Octaves whose cells are `coarsest_m` or more are left out.
Landform landform_of(const Raster& height_m, double unit_m, double coarsest_m);

}  // namespace terrella
