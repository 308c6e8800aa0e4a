#pragma once

#include <iosfwd>

#include "terrain/terrain.h"

namespace terrella {

/// Reads places as `PlaceParser` does, and writes one height a line, in metres. Every line that has
/// arrived is answered before waiting for more. A bad line throws, by number, once those before it are
/// answered.
void sample_heights(const Terrain& terrain, double spacing_m, std::istream& places, std::ostream& heights);

}  // namespace terrella
