#pragma once

#include "lava/eruption.h"

namespace terrella {

/// Takes away all that is broader than `detrend_m`, and tames stray cliffs and trees. Without a `downstream`,
/// the lava is taken to have run down the sample's mean slope.
CrustDonor crust_donor_of(const Raster& heights_m, double detrend_m, std::optional<EastNorth> downstream = {});

// In these two, forms are about 1 m across and the relief has a standard deviation of 1 m.

/// The folded, clinkery top of an ʻaʻā flow.
const CrustDonor& ridged_crust();
/// Inflated pāhoehoe: swollen lobes, some split along the crest, with creases and pits between.
const CrustDonor& hummocky_crust();

}  // namespace terrella
