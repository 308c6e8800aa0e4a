#pragma once

#include "atlas/atlas.h"

namespace terrella {

struct ServeOptions : AtlasOptions {
    std::string host = "127.0.0.1";
    /// 0 is any that is free.
    int port = 8080;
    /// As in `HttpAccess`.
    std::vector<std::string> allowed_hosts;
    std::vector<std::string> allowed_origins;
    /// As in `HttpLimits`.
    std::optional<int> timeout_s;
};

/// Serves a published tree, packs and the atlas, whichever `source` has, until a stop is requested. The
/// result is its URL, which answers from then on.
void serve(const ServeOptions& options, Reporter& reporter);

}  // namespace terrella
