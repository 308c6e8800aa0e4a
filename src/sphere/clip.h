#pragma once

#include <span>
#include <vector>

#include "sphere/window.h"

namespace terrella {

/// A stretch of a line, whose ends count its points: 2.5 is halfway from the third to the fourth.
struct Stretch {
    double from = 0;
    double to = 0;

    /// Its two ends, and the line's own points between them.
    [[nodiscard]] std::vector<double> stops() const;
};

/// The stretches of `line` that lie in the box from `low` to `high`, in order. A spot that is not a number
/// breaks the line.
std::vector<Stretch> stretches_within(std::span<const Spot> line, Spot low, Spot high);

/// `stop` counts points as a `Stretch` does.
Spot spot_along(std::span<const Spot> line, double stop);

}  // namespace terrella
