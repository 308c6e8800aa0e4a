#pragma once

#include "geology/margins.h"
#include "sphere/grid.h"

namespace terrella {

/// What plates have made of each cell, before it is given a height.
struct Structure {
    std::vector<Landforms> landforms;
    std::vector<std::uint32_t> plate;
};

Structure build_structure(const Grid& grid, Key key, float land_fraction);

}  // namespace terrella
