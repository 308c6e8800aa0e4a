// The names of the files that lie beside a body's pictures.
#pragma once

#include "base/files.h"
#include "base/text.h"

namespace terrella {

/// They follow a body's id.
inline constexpr char definition_suffix[] = "_def.json", world_suffix[] = "_world.npz";

/// Whether it is named as a report, or as a shard's: report.json or report-3-of-16.json.
inline bool is_report(const Path& path) {
    const std::string name = path.filename().string();
    return name == "report.json" ||
           (name.starts_with("report-") && name.ends_with(".json") &&
            name.find("-of-") != std::string::npos && !name.ends_with(definition_suffix));
}

/// Whether it is named as a body's settlements are, or their export as GeoJSON.
inline bool names_settlements(const Path& path) {
    const std::string name = lower(path.filename().string());
    return name.ends_with("_settlements.json") || name.ends_with("_settlements.geojson");
}

}  // namespace terrella
