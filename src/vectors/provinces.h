#pragma once

#include "terrain/height_range.h"
#include "terrain/terrain.h"
#include "vectors/lattice.h"

namespace terrella {

/// A plate or a drainage basin, or as much of one as lies in a frame.
struct Province {
    static constexpr int colors = 8;

    /// As in the raster layer.
    int number = 0;
    std::vector<Polygon> polygons;
    HeightRange range;
    double mean_m = 0;
    /// Of its area, how much is not sea.
    double land_share = 0;
    /// Less than `colors`, and not that of a neighbour unless they have them all.
    int color = 0;
};

/// `layer` is `plate` or `basin`. Plates cover the frame, and basins its land. They are in order of number.
std::vector<Province> trace_provinces(const Terrain& terrain, Layer layer, const SampleLattice& lattice,
                                      const Progress& progress);

}  // namespace terrella
