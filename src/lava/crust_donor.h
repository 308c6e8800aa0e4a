#pragma once

#include <optional>

#include "plane/raster.h"

namespace terrella {

/// A sample of a lava flow's surface, with its broad shape taken away.
struct CrustDonor {
    /// A place to cut a tile, and how far it is from any void or edge.
    struct Centre {
        EastNorth place;
        float clear_m = 0;
    };

    /// NaN marks a void.
    CrustDonor(Raster own_relief_m, EastNorth own_downstream);

    /// The radius of the largest tile that it can give.
    [[nodiscard]] double widest_m() const { return centres.empty() ? 0 : centres.front().clear_m; }

    Raster relief_m;
    /// The way its lava ran, of length 1.
    EastNorth downstream;
    /// The clearest first.
    std::vector<Centre> centres;
};

/// Keeps what is narrower than `detrend_m` and wide enough for cells of `cell_m`, and tames stray cliffs and
/// trees. Without a `downstream`, the lava is taken to have run down the sample's mean slope.
CrustDonor crust_donor_of(const Raster& heights_m, double detrend_m, double cell_m,
                          std::optional<EastNorth> downstream = {});

}  // namespace terrella
