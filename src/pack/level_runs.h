#pragma once

#include "base/crew.h"
#include "pack/tile_maker.h"

namespace terrella {

/// Where the parts of a pack's file lie.
struct PackOffsets {
    explicit PackOffsets(const PackRecipe& recipe);

    [[nodiscard]] std::uint64_t of_bitmap(int level) const;

    Layout layout;
    std::size_t manifest_bytes;
    std::uint64_t tiles;
};

/// The tiles that one subtree has at one level.
struct Run {
    /// It views `result`.
    explicit Run(const Tasks::Result& result);

    struct Summary {
        std::uint64_t stored = 0;
        std::uint64_t hash = 0;
        Overflow overflow;
    };

    Summary summary;
    std::vector<healpix::Index> stored;
    std::span<const std::uint8_t> bytes;
};

/// Makes the runs of a level, for a file that holds all those above it.
class LevelRuns {
public:
    /// The file is opened afresh, since a network file system shows another machine's writes only then.
    LevelRuns(const PackRecipe& recipe, const Path& file, int level);

    [[nodiscard]] std::size_t run_tiles() const { return run_tiles_; }

    /// Those from `first_run` on, for a `take` that is still to be set. Each result holds a `Run`.
    [[nodiscard]] Tasks tasks(std::size_t first_run) const;

private:
    [[nodiscard]] Tasks::Result make(std::size_t run) const;

    const PackRecipe& recipe_;
    int level_;
    std::size_t run_tiles_;
    PackOffsets offsets_;
    MappedFile mapped_;
    Pyramid pyramid_;
};

}  // namespace terrella
