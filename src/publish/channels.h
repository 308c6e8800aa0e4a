#pragma once

#include <optional>
#include <vector>

#include "base/files.h"
#include "base/reporter.h"

namespace terrella {

/// How many earlier versions of each body a channel remembers.
inline constexpr std::size_t channel_history_depth = 5;

struct ChannelsOptions {
    Path root;

    // Exactly one of these.
    bool lists = false;
    std::optional<std::string> promotes_to;
    bool adopts = false;
    std::optional<std::string> rolls_back;
    bool collects = false;

    /// Empty for all.
    std::vector<std::string> bodies;
    /// How many earlier versions of a body collection spares in each channel.
    std::size_t keep = 1;
    bool as_json = false;
    bool is_dry_run = false;
};

/// A channel is changed for all the bodies or for none, and only to versions that are found to be whole.
void manage_channels(const ChannelsOptions& options, Reporter& reporter);

}  // namespace terrella
