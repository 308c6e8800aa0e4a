// Private to this module, like every header that brings GDAL's with it.
#pragma once

#include <ogrsf_frmts.h>

#include "gis/contour_layer.h"

namespace terrella {

/// Adds the layer's features to `read`, with heights from the field of this index or, if it is negative,
/// from geometry Z.
void read_features(OGRLayer& layer, int field, ContourLayer& read, const Warn& warn);

}  // namespace terrella
