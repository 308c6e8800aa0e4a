#pragma once

#include "sphere/cube.h"
#include "valleys/piece.h"

namespace terrella {

/// Squares of a block, counted from its first. There are none if `left` is past `right`, or `low` past
/// `high`.
struct Extent {
    int left, right, low, high;
};

/// For each piece, the squares of the block that it may have any effect on.
std::vector<Extent> extents_of(std::span<const Piece> pieces, const Scale& scale, Vec3 origin,
                               const cube::Block& block);

}  // namespace terrella
