#pragma once

#include "portrait/subject.h"

namespace terrella {

/// At any one moment a jet has nearly one speed. Most of its spread is from one moment to the next.
Plume at_one_moment(Plume plume);

/// Where a plume's particles are at any one time: an umbrella on a stem.
class Umbrella {
public:
    Umbrella(const Subject& subject, const KeyedPlume& keyed);

    /// For each metre: the share of light that its dust stops, and that its gas does.
    [[nodiscard]] std::array<float, 2> density_at(Vec3f point) const;

    Vec3f vent;
    /// All of it lies within these of the vent.
    float reach_m = 0, top_m = 0;

private:
    static constexpr int steps = 160;

    /// By the square roots of height and of distance from the axis.
    std::vector<std::array<float, 2>> densities_;
    /// A particle has fallen this, times the square of how far out it is, below the line that it set out on.
    float bend_per_m_ = 0;
    Raster strands_;
};

}  // namespace terrella
