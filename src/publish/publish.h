#pragma once

#include <optional>

#include "base/files.h"
#include "base/reporter.h"

namespace terrella {

struct PublishOptions {
    Path pack;
    Path root;
    /// By default, unstable.
    std::optional<std::string> channel;
    std::optional<std::string> planet;
    bool compresses = false;
    bool verifies = false;
    /// Where the tree is served, to be checked too.
    std::optional<std::string> base_url;
    bool is_dry_run = false;
};

/// Puts a pack's version in a tree, whole and flushed, and then points latest.json and a channel at it.
///
/// Checks come before the pointers move. With a check, a version that was published earlier is not mended,
/// and no pointer moves unless a channel is named.
void publish(const PublishOptions& options, Reporter& reporter);

}  // namespace terrella
