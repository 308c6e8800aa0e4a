#pragma once

#include "lava/unit.h"

namespace terrella {

/// Where lava that runs in tubes under an eruption's earlier units could burst out again.
class Breakouts {
public:
    explicit Breakouts(const LavaBed& bed) : bed_(bed) {}

    void add(const SpreadLava& spread);
    /// Moves a unit that breaks out to a front at the edge of the field, lower than the vents.
    /// Where there is none, as on level ground, it stays at its vents.
    [[nodiscard]] LavaUnit placed(LavaUnit unit);

private:
    struct Front {
        /// On the lava, and just ahead of it.
        EastNorth place, ahead;
    };

    const LavaBed& bed_;
    std::vector<Front> fronts_;
    /// The height of the highest vent.
    double head_m_ = -HUGE_VAL;
};

}  // namespace terrella
