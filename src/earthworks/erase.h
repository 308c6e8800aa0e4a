// Takes roads, buildings and the like out of the ground.
#pragma once

#include <optional>

#include "base/random.h"
#include "plane/figure.h"

namespace terrella {

/// Ground that is too even to be natural, beside a mapped trace: a yard, a car park, a drilling pad.
struct PadLimits {
    /// About its own slope, over a few metres.
    double relief_m = 0.06;
    double slope = 0.03;
    double least_area_m2 = 600, most_area_m2 = 60'000;
};

struct HumanTrace {
    Figure figure;
    /// Of a line. An area needs none.
    double width_m = 0;
};

struct Erasure {
    std::vector<HumanTrace> traces;
    /// On each side, for cuttings, banks and ditches.
    double shoulder_m = 4;
    /// Beyond the shoulder, over which the old ground returns.
    double feather_m = 4;
    /// How much of the roughness of the ground nearby is laid on the fill.
    double roughness = 1;
    /// If not empty, the roughness comes from here instead. Its cells count as the site's.
    Raster donor_m;
    /// Instead of being spanned, the ground is blurred by this much. A town's hills then outlast its streets.
    std::optional<double> smooth_m;
    std::optional<PadLimits> pads = PadLimits{};
};

/// Ground that is level, and is to stay so.
struct FlatLake {
    /// On a patch of the site: 1 in the lake and 0 outside.
    Raster cover;
    float level_m = 0;
};

/// Throws if it covers no cell.
FlatLake lake_within(const Figure& shore, const Raster& height_m);

/// All that is joined to a place and level with it. Throws if the ground there is not level.
FlatLake lake_round(EastNorth place, double tolerance_m, const Raster& height_m);

void level_lake(const FlatLake& lake, Raster& height_m);

/// Lakes are left alone. Throws if no other ground is left to fill from.
void erase_traces(const Erasure& erasure, const std::vector<FlatLake>& lakes, Key key, Raster& height_m);

}  // namespace terrella
