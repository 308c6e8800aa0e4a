// What each vector layer holds, whatever the format.
#pragma once

#include "base/reporter.h"
#include "terrain/terrain.h"
#include "vectors/lattice.h"

namespace terrella {

struct VectorJob {
    const Terrain& terrain;
    const SampleLattice& lattice;
    /// Between contours.
    double interval_m = 0;
    /// In place of all that the lattice's spacing can show.
    bool wants_great_rivers = false;
    Reporter& reporter;
};

struct VectorLayer {
    /// What a source must have.
    enum class Needs : std::uint8_t { heights, sea, water, plates };

    std::string_view name;
    Needs needs;
    /// Starts the layer and adds its features.
    void (*write)(const VectorJob&, FeatureWriter&);
};

/// In the order to draw them.
std::span<const VectorLayer> vector_layer_table();

}  // namespace terrella
