#pragma once

#include <optional>
#include <string>

#include "base/files.h"
#include "pack/tile_maker.h"

namespace terrella {

/// How far a pack has been written.
struct Checkpoint {
    std::int64_t level = 0;
    /// Within that level.
    std::uint64_t next_run = 0;
    std::uint64_t bytes = 0;
    std::uint64_t hash = 0;
    Overflow overflow;
};

/// Where an unfinished pack's checkpoint is kept.
struct CheckpointFile {
    Path path;
    /// Stands for the program, and all that decides the pack's bytes.
    std::string job;

    /// Nothing unless it was saved for this job.
    [[nodiscard]] std::optional<Checkpoint> load() const;
    void save(const Checkpoint& checkpoint) const;
    void remove() const;
};

}  // namespace terrella
