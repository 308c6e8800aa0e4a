#pragma once

#include <bitset>

#include "climate/biomes.h"
#include "sphere/equirectangular.h"

namespace terrella {

/// A quick look at a whole planet, for laying out a picture of it.
struct Survey {
    /// `width` samples round the equator, and half as many from pole to pole, of the ground as a map
    /// `detail_px` wide shows it.
    Survey(const Terrain& terrain, std::size_t width, std::size_t detail_px);

    /// Slides `interest` round, to lie under a map with this central meridian.
    void centre_on(double lon_deg);

    Equirectangular projection;
    /// Row by row: 1 for bare or living land, a little for land under ice, and 0 at sea.
    std::vector<float> interest;
    std::bitset<biome_count> biomes;
};

}  // namespace terrella
