#pragma once

#include "valleys/network.h"
#include "water/lakes.h"
#include "world/grids.h"

namespace terrella {

/// Records how the grid drains, and how far below each cell's mean height its stream runs.
void cut_valleys(const Grid& grid, const Waters& waters, WorldGrids& world);

/// How many cells each lies from land, or from a bank that islands may stand on, up to `open_sea_cells`.
inline constexpr std::uint8_t open_sea_cells = 4;
std::vector<std::uint8_t> cells_from_land(const WorldGrids& world);

Catchments catchments_of(const WorldGrids& world, const std::vector<std::uint8_t>& from_land);

/// The smallest river worth a place on the whole planet's map, given what its land yields on average.
float least_river_m3_s(const Body& body, double runoff_m3_s_km2);

std::vector<Scale> scales_of(const WorldGrids& world);

}  // namespace terrella
