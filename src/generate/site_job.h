#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"

namespace terrella {

struct SiteOptions {
    Path recipe;
    Path out_dir = "out";
    bool draws_pictures = true;
    /// All, if it is empty.
    std::vector<std::string> cameras;
    /// What to draw alone, in place of the usual pictures. An empty name stands for everything that can be.
    std::vector<std::string> debug;
    bool uses_cache = true;
};

/// Builds a volcanic site, and writes its maps, features, pictures and report.
void make_site(const SiteOptions& options, Reporter& reporter);

}  // namespace terrella
