#pragma once

#include "base/reporter.h"
#include "publish/version_check.h"

namespace terrella {

/// Fetches a version from the tree at `base_url` as a client would, and compares it with the pack: the
/// manifest, the floor, some stored and some pruned tiles of each level, and their shards' present.bin.
Faults compare_over_http(const std::string& base_url, const PackVersion& version, Reporter& reporter);

/// Warns if the server gives something else for the file at `path` in the tree, or lets it be cached.
void check_served_pointer(const std::string& base_url, const Path& root, const std::string& path,
                          const Warn& warn);

}  // namespace terrella
