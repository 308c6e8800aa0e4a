#pragma once

#include "sphere/geometry.h"

namespace terrella {

/// The square of a cube's faces that holds each direction, when they are cut into `across` × `across`. In
/// single precision a direction on an edge may go to either side, but always to the same.
struct Squares {
    /// The face is in the top bits of its row.
    static constexpr int face_shift = 28;

    void find(const Points& directions, int across);

    std::vector<std::uint32_t> row, column;
};

}  // namespace terrella
