#pragma once

#include <cstdint>
#include <vector>

#include "sphere/mesh.h"

namespace terrella {

/// Where each cell's water goes: a forest whose roots are the outlets.
struct Drainage {
    /// An outlet is its own receiver.
    std::vector<Cell> receiver;
    /// Every cell but the outlets, each after its receiver.
    std::vector<Cell> order;

    [[nodiscard]] bool is_outlet(Cell cell) const { return receiver[cell] == cell; }

    /// Each cell's amount plus that of every cell upstream.
    [[nodiscard]] Field accumulate(Field amounts) const;
};

/// Routes every cell to an outlet, downhill where it can and otherwise over the lowest pass. The
/// ground is flooded unfilled, so that water crosses a hollow along its floor.
/// Between two neighbours, `key` chooses with odds that favour no bearing of the mesh.
Drainage drain(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet, Key key);

}  // namespace terrella
