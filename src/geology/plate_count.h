#pragma once

#include "geology/plates.h"

namespace terrella {

/// The pieces, joined into plates across their quietest borders.
Plates with_dead_borders(Plates pieces);

/// The same plates, with more of them joined or new ones wedged in where three pieces meet, until there are
/// `count`. One more or fewer changes only its own borders.
Plates with_plate_count(Plates world, std::size_t count, Key key);

}  // namespace terrella
