#pragma once

#include <array>

#include "plane/raster.h"
#include "view/camera.h"

namespace terrella {

/// The halo that a lens spreads round what glows.
class Bloom {
public:
    Bloom() = default;
    /// From a small picture, row by row.
    Bloom(Film film, const Points& glow);

    /// To a row of a picture of any size.
    void add(Film film, std::size_t row, Points& glow) const;

private:
    std::array<Raster, 3> halo_;
};

}  // namespace terrella
