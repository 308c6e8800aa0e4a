#pragma once

#include "base/files.h"

namespace terrella {

/// Whether it is named as `generate` names its report, or a shard's: report.json or report-3-of-16.json.
inline bool is_report(const Path& path) {
    const std::string name = path.filename().string();
    return name == "report.json" || (name.starts_with("report-") && name.ends_with(".json") &&
                                     name.find("-of-") != std::string::npos && !name.ends_with("_def.json"));
}

}  // namespace terrella
