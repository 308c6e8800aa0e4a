#pragma once

#include <cstdint>
#include <vector>

#include "sphere/mesh.h"

namespace terrella {

/// The cells that water rising from the outlets reaches, in an order in which it could: a priority flood
/// (Barnes et al. 2014). The order says nothing of cells on lands that do not touch.
std::vector<Cell> flood(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet);

}  // namespace terrella
