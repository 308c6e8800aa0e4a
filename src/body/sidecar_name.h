#pragma once

#include "base/files.h"
#include "base/text.h"

namespace terrella {

/// Whether it is named as a body's settlements are, or their export as GeoJSON.
inline bool is_sidecar(const Path& path) {
    const std::string name = lower(path.filename().string());
    return name.ends_with("_settlements.json") || name.ends_with("_settlements.geojson");
}

}  // namespace terrella
