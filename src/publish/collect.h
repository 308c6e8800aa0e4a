#pragma once

#include "publish/channels.h"
#include "publish/tree.h"

namespace terrella {

/// Deletes the versions that nothing cites, and what interrupted commands left. When in doubt, it keeps.
void collect_versions(const Tree& tree, const ChannelsOptions& options, Reporter& reporter);

}  // namespace terrella
