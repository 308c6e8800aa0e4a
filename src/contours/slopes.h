#pragma once

#include "contours/facets.h"
#include "terrain/faceted.h"

namespace terrella {

/// As `Faceted::slopes_in`. `start` is a facet near the quad's centre.
std::optional<Slopes> slopes_of_facets(const Facets& facets, FaceId start, const Quad& quad,
                                       double most_span_m);

}  // namespace terrella
