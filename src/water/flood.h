#pragma once

#include <cstdint>
#include <vector>

#include "sphere/mesh.h"

namespace terrella {

/// Every cell but the outlets, in an order that water rising from the outlets could reach them: a priority
/// flood (Barnes et al. 2014). Lands that do not touch come one after another.
std::vector<Cell> flood(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet);

}  // namespace terrella
