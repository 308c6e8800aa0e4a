#pragma once

#include "settlements/document.h"
#include "settlements/sidecar.h"

namespace terrella {

bool is_geojson(const Json& json);

/// A FeatureCollection from which `import_geojson` makes the same completed document again.
Json geojson_of(const Json& document);

/// Adds to a completed document. A feature that was exported replaces the entry that has its id; any other
/// is added, unless it is there already. Throws an `Error` that names the feature.
ImportReport import_geojson(const Json& geojson, Json& document);

}  // namespace terrella
