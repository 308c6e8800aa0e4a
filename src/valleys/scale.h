#pragma once

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// One level of the network of streams. It has about one reach to a cell, and each level halves the cell.
struct Scale {
    /// A tract is a square of this many cells a side.
    static constexpr int tract_cells = 24;
    /// How far a stream shapes the ground, in cells.
    static constexpr float support = 1.38F;
    /// How far a new spring looks for a stream to join.
    static constexpr float longest_tributary = 2.2F;
    /// A tract holds the streams this far round it, which are enough to make its four children.
    static constexpr float margin = 2 * longest_tributary + 0.6F;

    int level = 0;
    /// Cells across a face of the cube.
    int cells = 0;
    float cell_rad = 0;
    float cell_m = 0;
    double radius_m = 0;
    /// If not, it only adds bends to the rivers of the last level that has.
    bool has_valleys = true;
    /// How far the ground rises in a cell's distance from a stream, for each metre of a node's relief.
    float rise = 0;
    float coarser_rise = 0;
    /// The mean height that all finer levels will add, for each metre of relief.
    float rise_to_come = 0;
    /// Every node lies on a lattice this fine, so that its offset from any other is exact in single
    /// precision. That is what lets two tracts agree to the bit on the streams that they share.
    double quantum = 0;
    Key key{0};

    [[nodiscard]] int tracts() const { return cells / tract_cells; }
    /// Of hillsides, which can stand no steeper than loose rock does.
    [[nodiscard]] float slope_for(float relief_m) const {
        const float wanted = relief_m * rise / cell_m;
        return wanted / std::sqrt(1 + wanted * wanted * 1.7F);
    }
    [[nodiscard]] Vec3 snapped(Vec3 direction) const {
        // Adding so large a number rounds away all that is finer than the quantum.
        const double large = 0x1.8p52 * quantum;
        return {direction.x + large - large, direction.y + large - large, direction.z + large - large};
    }
};

/// From the simulation's grid down to a few metres.
std::vector<Scale> scales_of(int nside, double radius_m, Key key);

/// The mean height of the finished ground above the beds of the grid's streams, for each metre of relief.
float whole_rise(const std::vector<Scale>& scales);

}  // namespace terrella
