#pragma once

#include <cstdint>

namespace terrella {

/// What a plate does where it meets another. World files hold these numbers.
enum class PlateEdge : std::uint8_t { unknown, parting, sliding, sinking, riding };

}  // namespace terrella
