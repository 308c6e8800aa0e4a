#pragma once

#include "vectors/tracer.h"

namespace terrella {

/// From a node to the one below it or to its right, which has another label.
struct Step {
    Spot from, to;
    Label from_label = no_label;

    [[nodiscard]] Spot at(double share) const {
        return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    }
};

/// A frame divided into regions. Both are called from many threads at once.
struct Partition {
    /// Row by row.
    std::function<std::vector<Label>(Strip)> labels;
    /// How far along each step its first label ends.
    std::function<std::vector<double>(std::span<const Step>)> shares;
};

/// The values at the two ends of each step, side by side.
std::vector<float> sample_ends(const SampleLattice& lattice, std::span<const Step> steps,
                               const Sampler& sampler);

struct Region {
    Label label = no_label;
    std::vector<Polygon> polygons;
    /// The regions that it borders, of those with lower labels.
    std::vector<Label> earlier_neighbours;
};

/// In the order of their labels. Neighbours share every point of their border.
std::vector<Region> trace_regions(const SampleLattice& lattice, const Partition& partition,
                                  const Progress& progress);

}  // namespace terrella
