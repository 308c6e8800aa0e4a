#pragma once

#include "base/reporter.h"
#include "terrain/terrain.h"
#include "vectors/lattice.h"

namespace terrella {

struct Lake {
    std::vector<Polygon> polygons;
    float level_m = 0;
};

/// Level water only: a river is left out, however wide it is. It takes four bytes for each node of the
/// lattice.
std::vector<Lake> trace_lakes(const Terrain& terrain, const SampleLattice& lattice, Reporter& reporter);

}  // namespace terrella
