#pragma once

#include <vector>

#include "pack/recipe.h"
#include "pack/tile_directions.h"
#include "pack/tile_kernels.h"

namespace terrella {

/// Samples beyond a pack's range.
struct Overflow {
    std::uint64_t samples = 0;
    HeightRange heights;

    void add(const Overflow& other) {
        samples += other.samples;
        heights.add(other.heights);
    }
};

/// Samples tiles and decides which to store, for one thread. Fastest with tiles in order.
class TileMaker {
public:
    /// `coarser` must hold every level above those that are asked for.
    TileMaker(const PackRecipe& recipe, const StoredTiles& coarser);

    /// Adds the tile's bytes to `bytes` and returns true, unless the game would read every sample of it
    /// within the recipe's bound without them.
    bool append_if_needed(TileId tile, std::vector<std::uint8_t>& bytes);

    [[nodiscard]] const Overflow& overflow() const { return overflow_; }

private:
    struct Ancestor {
        Neighbourhood tiles;
        DecodedTile decoded;
    };

    void sample(TileId tile);
    bool is_needed(TileId tile);
    [[nodiscard]] bool misses_any_sample(const Neighbourhood& ancestor, const Footprint& footprint) const;

    const PackRecipe& recipe_;
    const StoredTiles& coarser_;
    TileDirections directions_;
    std::vector<float> heights_m_;
    std::vector<float> shares_;
    std::vector<std::uint8_t> bytes_;
    /// The last one used at each level.
    std::vector<Ancestor> ancestors_;
    Overflow overflow_;
};

}  // namespace terrella
