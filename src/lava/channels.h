#pragma once

#include "lava/unit.h"

namespace terrella {

/// A short, straight piece of a channel.
struct ChannelReach {
    EastNorth from, to;
    float half_width_m = 0, depth_m = 0;

    /// How far from it the levees end.
    [[nodiscard]] double reach_m() const { return 4 * half_width_m; }
};

/// The drained channels that fed a unit: the paths by which most of it came, which branch towards its lobes.
/// They are narrower than the lattice could carry, so they are drawn rather than flowed.
std::vector<ChannelReach> channels_of(const SpreadLava& spread, const LavaUnit& unit, double cell_m);

/// Negative in a channel and positive on its levees.
float channel_relief_m(std::span<const ChannelReach> reaches, EastNorth place);

}  // namespace terrella
