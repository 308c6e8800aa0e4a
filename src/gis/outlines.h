#pragma once

#include <span>
#include <vector>

#include "sphere/window.h"

namespace terrella {

/// A closed line round positive values, which lie on its left as it is seen on a map.
struct Outline {
    /// The last is the first again.
    std::vector<Spot> spots;
    /// The index of a positive value beside it.
    std::size_t sample = 0;
};

/// The zero contours of a raster whose `values` include a margin of one sample all round. Spots count from
/// the corner inside that margin, and a contour that leaves the raster is closed outside it.
std::vector<Outline> outlines_of(std::span<const float> values, std::size_t row_length);

}  // namespace terrella
