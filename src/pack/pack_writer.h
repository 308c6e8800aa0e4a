#pragma once

#include <string>
#include <vector>

#include "base/atomic_file.h"
#include "base/progress.h"
#include "pack/tile_maker.h"

namespace terrella {

struct WrittenPack {
    /// Its `data_version` is a hash of the settings and of every tile.
    std::string manifest_json;
    std::string data_version;
    std::vector<std::uint64_t> stored_by_level;
    std::uint64_t bytes = 0;
    Overflow overflow;
};

/// Writes a pack into `file`, and leaves it uncommitted. Every sample of every level reads back, by the
/// game's rule, within the recipe's bound, and a sparse pack stores no tile that this does not need.
WrittenPack write_pack(const PackRecipe& recipe, AtomicFile& file, const Progress& progress = {});

}  // namespace terrella
