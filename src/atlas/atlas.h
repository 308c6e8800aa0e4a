#pragma once

#include "http/message.h"
#include "sources/source.h"

namespace terrella {

struct AtlasOptions : SourceOptions {
    Path source;
    bool is_read_only = false;
    /// Whether a folder with no worlds in it yet has an atlas, with a warning.
    bool may_be_empty = false;
};

/// The pages and API of the atlas. It is empty if there is no atlas to show.
/// `reporter` must outlive it. The caller checks the host and origin of each request.
HttpRoute atlas_route(const AtlasOptions& options, Reporter& reporter);

}  // namespace terrella
