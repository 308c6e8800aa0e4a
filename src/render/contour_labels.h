#pragma once

#include <vector>

#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

struct ContourLabel {
    Spot spot;
    /// Clockwise from rightwards, and never upside down.
    double angle_rad = 0;
    double height_m = 0;
};

/// Places scattered over the window's dry land where a contour, at a multiple of `interval_m`, runs nearly
/// straight for `length_px`.
std::vector<ContourLabel> contour_labels(const Terrain& terrain, const Window& window, double interval_m,
                                         double length_px);

}  // namespace terrella
