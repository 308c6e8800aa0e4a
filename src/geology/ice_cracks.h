#pragma once

#include <span>
#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// An arc of a small circle. Lengths are on the unit sphere.
struct Crack {
    Vec3f middle;
    Vec3f pole;
    float half_length = 0;
    float half_width = 0;
    /// How far it zigzags to either side, at most.
    float wander = 0;
    /// From 0 for the oldest to 1 for the freshest.
    float strength = 0;
};

/// The cracks in a frozen world's ice. They are kept as lines, and so are sharp at any scale.
class IceCracks {
public:
    /// An ice shell has long arcs that cross; sea ice has jagged, branching leads.
    /// `share` scales their number, and `width` their widths.
    IceCracks(Key key, bool is_shell, float share = 1, float width = 1);

    /// Both run from 0 to 1: how much of the water below shows, and the double ridge beside the crack.
    struct Marks {
        std::vector<float> stain;
        std::vector<float> ridge;
    };

    /// Cracks much thinner than `spacing_rad` fade out.
    [[nodiscard]] Marks at(const Points& directions, float spacing_rad) const;

private:
    std::vector<Crack> cracks_;
    std::uint32_t seed_;
};

}  // namespace terrella
