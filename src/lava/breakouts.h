#pragma once

#include <optional>

#include "lava/unit.h"

namespace terrella {

/// Where lava that runs in tubes under an eruption's earlier units could burst out again.
class Breakouts {
public:
    explicit Breakouts(const LavaBed& bed) : bed_(bed) {}

    void add(const SpreadLava& spread, const LavaUnit& unit);
    /// A front well below its source that is still at the edge of the field. There is none on level ground.
    [[nodiscard]] std::optional<EastNorth> take(Key key);

private:
    struct Front {
        /// On the lava, and just ahead of it.
        EastNorth place, ahead;
    };

    const LavaBed& bed_;
    std::vector<Front> fronts_;
};

}  // namespace terrella
