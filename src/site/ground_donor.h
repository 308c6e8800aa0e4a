// The table `donor` of a pit, a cone or a fissure.
#pragma once

#include "earthworks/stamp.h"
#include "gis/dem.h"
#include "site/ground_traces.h"

namespace terrella {

enum class DonorKind : std::uint8_t { pit, cone, strip };

struct DonorPlan {
    RecipeLine line;
    Dem dem;
    /// Round the landform, at the DEM's own cell size or coarser.
    SiteFrame frame;
    /// Without its heights.
    Donor donor;
    StampOptions options;
    /// Traces on the donor itself.
    std::vector<ErasePlan> erasures;
};

/// There is none if `parent` has no such table.
std::optional<DonorPlan> read_donor(const RecipeTable& parent, DonorKind kind, double site_cell_m);

/// Throws if the landform reaches beyond its DEM.
Donor cut_donor(const DonorPlan& plan, Key key, const Warn& warn);

}  // namespace terrella
