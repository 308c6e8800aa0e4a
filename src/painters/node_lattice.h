#pragma once

#include <functional>

#include "painters/painting.h"
#include "sphere/geometry.h"

namespace terrella {

/// The greatest distance between nodes: hundreds of times the error of a direction in single precision, and
/// less than the width of any slope that a painter draws.
inline constexpr double node_spacing_rad = 1.0 / (1 << 14);

using NodePainter = std::function<void(const Points&, Painting&)>;

/// Fills `painting` from nodes that `paint` is asked for, so that its rounding errors become slopes of under
/// 1 % instead of steps. The nodes are fixed on the faces of a cube, and are joined by Catmull-Rom splines.
/// The cost grows with the area of `cap`, which holds `directions`.
void paint_between_nodes(const Directions& directions, Cap cap, const NodePainter& paint, Painting& painting);

}  // namespace terrella
