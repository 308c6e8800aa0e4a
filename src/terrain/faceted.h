#pragma once

#include <array>
#include <optional>

#include "sphere/geometry.h"
#include "terrain/height_range.h"

namespace terrella {

/// A small, nearly straight-sided piece of the unit sphere, with two coordinates that run from -1 to 1.
struct Quad {
    Vec3 centre;
    /// The derivative of place by each coordinate, which anywhere in the quad is within `doubt` of this.
    std::array<Vec3, 2> axes;
    double doubt = 0;
};

/// Bounds that hold everywhere in a quad.
struct Slopes {
    /// The derivative of height by each coordinate.
    std::array<HeightRange, 2> rises;
    HeightRange heights;
};

/// A terrain that is made of flat facets, and the same at every spacing, can be this too. Whoever needs only
/// a bound on it then need not sample it.
class Faceted {
public:
    Faceted() = default;
    Faceted(const Faceted&) = delete;
    Faceted& operator=(const Faceted&) = delete;
    virtual ~Faceted() = default;

    /// Nothing if the ground there may have a step, or if the spans of the two rises add up to more than
    /// `most_span_m`, or if there are too many facets to tell quickly.
    [[nodiscard]] virtual std::optional<Slopes> slopes_in(const Quad& quad, double most_span_m) const = 0;
};

}  // namespace terrella
