#pragma once

#include "atlas/atlas.h"

namespace terrella {

struct StaticAtlasOptions : AtlasOptions {
    static constexpr int deepest_zoom = 10;

    Path out_dir;
    /// Of the photographic and cartographic layers. By default it falls as there are more bodies.
    std::optional<int> max_zoom;
    /// By default all, or for many bodies the first few.
    std::vector<std::string> layers;
};

/// The names in a list with commas, as the atlas spells them. Throws a `UsageError` if it has no such layer.
std::vector<std::string> atlas_layer_ids(std::string_view list);

/// Writes the atlas's pages, and the answers that they need, as plain files. An earlier copy in the same
/// folder is replaced once the new one is whole. Broken bodies are left out, and then it throws at the end.
void write_static_atlas(const StaticAtlasOptions& options, Reporter& reporter);

}  // namespace terrella
