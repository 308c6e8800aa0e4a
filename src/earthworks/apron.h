#pragma once

#include "base/random.h"
#include "plane/raster.h"

namespace terrella {

/// Fills wide gaps, which are NaN, with the relief of the rest and with hills to match.
void invent_ground(Raster& ground_m, Key key);

/// `coarse_m` is what is known of the ground round a site, with NaN elsewhere. It is bent to meet the site's
/// edge, and its gaps take on the relief of the rest.
Raster apron_round(const Raster& site_m, Raster coarse_m, Key key);

/// Copies the site into its apron again, once it has been worked on.
void set_into_apron(const Raster& site_m, Raster& apron_m);

}  // namespace terrella
