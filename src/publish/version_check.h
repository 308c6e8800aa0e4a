// Whether a version's folder is whole, and whether it is a pack's.
#pragma once

#include "base/progress.h"
#include "publish/pack_version.h"

namespace terrella {

/// What is wrong with some files.
struct Faults {
    std::uint64_t count = 0;
    /// The first few.
    std::vector<std::string> examples;

    void add(std::string_view place, std::string_view fault);
    void add(const Faults& others);
    /// An indented line for each example, each after a line break.
    [[nodiscard]] std::string describe() const;
};

struct Findings {
    Faults faults;
    std::vector<Shard> faulty_shards;
    /// A sound file that is not the pack's, if any: the folder holds another version, rather than a damaged
    /// one.
    std::string conflict;
    std::uint64_t sound_tiles = 0;
    std::uint64_t compressed_tiles = 0;
};

/// Reads every file of `folder`, and compares it with the pack.
Findings compare_version(const Path& folder, const PackVersion& version, const Progress& progress);

/// Without the pack, reads every file that a client could ask for. Of another dataset, only the folder and
/// the file that the entry names are looked for.
Faults check_version(const Path& folder, const Json& entry, const Progress& progress);

}  // namespace terrella
