#pragma once

#include <vector>

#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// The broad forms of the ground under each pixel of a tile, row by row.
struct Landforms {
    /// The mean height of the surroundings.
    std::vector<float> around_m;
    std::vector<float> east_slope, north_slope;
};

/// A quick look at a window, for fitting a map's tints, light and contours to it. The sea counts as level.
class WindowSurvey {
public:
    WindowSurvey(const Terrain& terrain, const Window& window);

    void landforms(Tile tile, Landforms& out) const;

    /// Of the land, or 0 if there is none.
    float lowest_m = 0;
    float highest_m = 0;
    float deepest_m = 0;
    /// Root mean squares on land: of its slope, and of its height above its surroundings.
    float slope = 0;
    float relief_m = 0;

private:
    std::size_t size_;
    double cells_per_px_;
    Landforms cells_;
};

}  // namespace terrella
