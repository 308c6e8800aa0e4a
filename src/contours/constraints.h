#pragma once

#include <vector>

#include "contours/triangulation.h"

namespace terrella {

/// Makes each segment of each line an edge, or a straight run of edges, and leaves the triangles as near
/// to Delaunay as that allows. Returns the point that starts each segment for which it could not, because
/// the segment crosses an earlier one.
std::vector<std::size_t> constrain(Triangulation& mesh, std::span<const ContourLine> lines);

}  // namespace terrella
