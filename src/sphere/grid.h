#pragma once

#include <functional>
#include <vector>

#include "sphere/mesh.h"

namespace terrella {

/// The whole unit sphere as HEALPix cells in NESTED order.
struct Grid : Mesh {
    static constexpr int max_nside = 2048;

    /// Built on first use and then shared. `nside` is a power of two, from 2 to `max_nside`.
    static const Grid& of(int nside);

    [[nodiscard]] Cell cell_at(Vec3f direction) const;

    /// The cells whose centres lie within `radius_rad` of `direction`, in no particular order.
    [[nodiscard]] std::vector<Cell> cells_near(Vec3f direction, float radius_rad) const;

    /// Calls `work(first_cell, centres)` on all cores, for compact patches that cover the sphere.
    void for_each_patch(const std::function<void(std::size_t, const Points&)>& work) const;

    int nside = 0;
};

}  // namespace terrella
