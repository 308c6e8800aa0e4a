// How far a plume's particles would go over level ground.
#pragma once

#include "fallout/plume.h"

namespace terrella {

/// The particles of one kind that leave at nearly one angle.
struct Spray {
    /// The cotangent of that angle from the zenith.
    float climb = 1;
    float step_m = 1;
    /// The share of the whole kind that is in this spray and lands within each multiple of `step_m`.
    std::vector<float> shares;

    [[nodiscard]] float longest_m() const { return step_m * to_float(shares.size() - 2); }
    [[nodiscard]] float share_within(float range_m) const {
        const float at = std::min(range_m, longest_m()) / step_m;
        const int before = to_int(at);
        return mix(shares[to_size(before)], shares[to_size(before + 1)], at - to_float(before));
    }
};

/// From the steepest to the flattest.
std::vector<Spray> sprays_of(const Plume& plume, Ejecta ejecta, double gravity_m_s2);

/// Shares of the whole for each square metre, at even steps from the vent.
struct LevelFall {
    explicit LevelFall(const std::vector<Spray>& sprays);

    double step_m = 0;
    std::vector<double> per_m2;

    /// Of what lies along a line from the vent.
    [[nodiscard]] double mean_range_m() const;
    /// The thickness that most of the mass lies at.
    [[nodiscard]] double typical_per_m2() const;
};

}  // namespace terrella
