#pragma once

#include "geology/plates.h"

namespace terrella {

/// The same pieces, joined across their quietest borders or with new ones wedged in where three meet, until
/// they make `count` plates. One more or fewer changes only its own borders.
Plates with_plate_count(Plates world, std::size_t count, Key key);

}  // namespace terrella
