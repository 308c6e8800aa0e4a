#pragma once

#include "publish/channels.h"
#include "publish/tree.h"

namespace terrella {

/// Prints each body's version in each channel and in latest.json, and warns of any that is not there.
void list_channels(const Tree& tree, const ChannelsOptions& options, Reporter& reporter);

}  // namespace terrella
