#pragma once

#include "body/subtypes.h"
#include "geology/margins.h"
#include "sphere/grid.h"

namespace terrella {

/// What plates have made of each cell, before it is given a height. The fields are those of `Landforms`.
struct Structure {
    Field crust, range_m, plateau_m, sea_floor_m, ridge_m, island_arc, rift, volcanism, across_grain_rad;
    std::vector<std::uint32_t> plate;
};

Structure build_structure(const Grid& grid, Key key, float land_fraction, const Weathered& form = {});

}  // namespace terrella
