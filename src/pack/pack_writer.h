#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "base/atomic_file.h"
#include "base/crew.h"
#include "base/progress.h"
#include "pack/checkpoint.h"

namespace terrella {

struct WrittenPack {
    /// Its `data_version` is a hash of the settings and of every tile.
    std::string manifest_json;
    std::string data_version;
    std::vector<std::uint64_t> stored_by_level;
    std::uint64_t bytes = 0;
    Overflow overflow;
};

struct PackWriting {
    Progress progress = {};
    Crew& crew = Crew::of_one();
    /// Where to go on from, in a file that an earlier run began.
    std::optional<Checkpoint> start = {};
    /// If set, it is called after each level and now and then within one, once the file is on disk as far as
    /// it says.
    std::function<void(const Checkpoint&)> save = {};
    std::chrono::milliseconds time_between_saves{5000};
};

/// Writes a pack into `file`, and leaves it uncommitted. Every sample of every level reads back, by the
/// game's rule, within the recipe's bound, and a sparse pack stores no tile that this does not need.
WrittenPack write_pack(const PackRecipe& recipe, AtomicFile& file, const PackWriting& how = {});

/// What the rest of the crew call while their leader writes.
void help_to_write_pack(const PackRecipe& recipe, Crew& crew);

}  // namespace terrella
