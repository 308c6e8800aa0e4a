#pragma once

#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// `healpix::face_point_of`, for a batch of directions. It costs as much as an interpolation, and serves
/// grids of any nside.
struct FacePlaces {
    /// `directions` are unit vectors.
    void assign(const Points& directions);

    [[nodiscard]] std::size_t size() const { return face.size(); }

    /// `x` and `y` run from 0 to 1 across the face.
    std::vector<float> face, x, y;
};

}  // namespace terrella
