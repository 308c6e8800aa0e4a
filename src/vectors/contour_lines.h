#pragma once

#include "terrain/terrain.h"
#include "vectors/lattice.h"

namespace terrella {

Sampler heights_of(const Terrain& terrain, const SampleLattice& lattice);

/// A quick look at the ground, before it is traced.
struct ReliefSurvey {
    ReliefSurvey(const Terrain& terrain, const SampleLattice& lattice);

    /// Of 1, 2 or 5 times a power of ten, for at most about 50 levels.
    [[nodiscard]] double usual_interval_m() const;
    /// Roughly, in all the contours.
    [[nodiscard]] double points_at(double interval_m) const { return climb_m / interval_m; }

    double span_m = 0;
    /// Up and down, along every row and column of the lattice.
    double climb_m = 0;
};

/// Is given a line, with higher ground on its left, and how many intervals above 0 m it lies.
using ContourTaker = std::function<void(std::span<const Spot> line, int level)>;

/// Each line is closed, or ends at the frame's edge. Ground that is exactly at a level counts as below it.
/// With no interval, 0 m is the only level.
void trace_contours(const Terrain& terrain, const SampleLattice& lattice, std::optional<double> interval_m,
                    const ContourTaker& take, const Progress& progress);

}  // namespace terrella
