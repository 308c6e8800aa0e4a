// A site's two JSON files. docs/sites.md describes them.
#pragma once

#include "site/built_site.h"

namespace terrella {

inline constexpr std::string_view features_file_name = "features.json", report_file_name = "report.json";

std::string features_json(const BuiltSite& site);

/// It holds nothing that differs between a cached run and a fresh one.
std::string report_json(const BuiltSite& site, const std::vector<std::string>& files);

/// What an earlier run left in a folder.
struct EarlierRun {
    /// As `StageInputs::all`.
    std::string inputs;
    /// Plain names.
    std::vector<std::string> files;
};

/// Empty unless the folder holds a site's report.
EarlierRun earlier_run_in(const Path& folder);

}  // namespace terrella
