#pragma once

#include <mutex>

#include "valleys/network.h"
#include "world/detail.h"

namespace terrella {

/// Chooses which of a world's streams count as rivers, at any spacing.
class WorldRivers {
public:
    WorldRivers(const Body& body, const Network& network, const DetailRules& detail)
        : body_(body), network_(network), detail_(detail) {}

    /// Traced when first asked for, since a globe has none.
    [[nodiscard]] std::span<const River> great() const;
    [[nodiscard]] std::vector<River> in(Cap cap, double spacing_m) const;

private:
    void ease_heights(std::vector<River>& rivers) const;

    const Body& body_;
    const Network& network_;
    const DetailRules& detail_;

    mutable std::once_flag traced_;
    mutable double runoff_m3_s_km2_ = 0;
    mutable std::vector<River> great_;
};

}  // namespace terrella
