// The names of roads and regions.
#pragma once

#include "overlay/page.h"

namespace terrella {

/// Beside its straightest stretch. Returns false if there is no room.
bool name_road(const Road& road, std::span<const Polyline> lines, Page& page);

/// In spaced capitals, as large and as deep inside as will fit. It shuns `waiting`, the symbols that are yet
/// to be set. Returns false if it shows but there is no room.
bool name_region(const Territory& region, std::span<const Polyline> borders, Color color,
                 const BoxIndex& waiting, Page& page);

}  // namespace terrella
