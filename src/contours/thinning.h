#pragma once

#include <vector>

#include "terrain/contours.h"

namespace terrella {

inline constexpr std::size_t most_unthinned_points = 1'200'000;

/// The first point of each height in each cell of a whole-planet grid, `columns` wide and half as high,
/// sorted by row, column and height.
std::vector<ContourPoint> thin_once(std::span<const ContourPoint> points, int columns);

/// Thins on ever coarser grids until at most `most_points` remain, as the game's own exporter does.
/// Returns the columns of the last grid, or 0 if there were few enough already.
int thin(std::vector<ContourPoint>& points, std::size_t most_points = most_unthinned_points);

}  // namespace terrella
