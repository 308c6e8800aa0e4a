// What `generate` calls the files that other commands look for.
#pragma once

#include "base/files.h"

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

}  // namespace terrella
