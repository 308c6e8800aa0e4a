#pragma once

#include <span>

#include "valleys/reach.h"

namespace terrella {

/// A reach as kernels want it: in single precision, from the middle of a tract, and with lengths in cells.
struct Piece {
    Vec3f from, along, left;
    float length = 0, per_length = 0;
    /// It lies t (1 - t) (bow + t · bow_change) to the left, a share t of the way along.
    float bow = 0, bow_change = 0;
    float bed_m = 0, bed_change_m = 0;
    float relief_m = 0, relief_change_m = 0;
    float floor = 0, floor_change = 0;
    /// For each cell: how far it falls, and how far the ground rises to either side.
    float fall_m = 0, side_m = 0;
    float lake_m = 0;
    float half_width = 0;
    /// It does nothing further than this from the straight line between its ends.
    float influence = 0;
};

/// How far reaches have any effect: so many cells, and so many of their own widths.
struct Influence {
    float cells = 0;
    float widths = 0;
};

/// With a `contrast` of 0 all streams have sides of one slope, and with 1 the greater have much the steeper.
std::vector<Piece> pieces_of(std::span<const Reach> reaches, const Scale& scale, Vec3 origin,
                             Influence influence, float contrast);

}  // namespace terrella
