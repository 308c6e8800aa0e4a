#pragma once

#include <vector>

#include "pack/recipe.h"
#include "pack/tile_directions.h"
#include "pack/tile_kernels.h"
#include "terrain/faceted.h"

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

    struct Proof {
        TileId tile;
        bool is_served = false;
    };

    bool is_surely_needless(TileId tile, TileId stored);
    void sample(TileId tile);
    bool is_needed(TileId tile, TileId stored);
    [[nodiscard]] bool misses_any_sample(const Neighbourhood& ancestor, const Footprint& footprint) const;

    const PackRecipe& recipe_;
    const StoredTiles& coarser_;
    /// Null unless the terrain can vouch for ground that has not been sampled.
    const Faceted* faceted_;
    TileDirections directions_;
    std::vector<float> heights_m_;
    std::vector<float> shares_;
    std::vector<std::uint8_t> bytes_;
    /// The last of each at each level.
    std::vector<Ancestor> ancestors_;
    std::vector<Proof> proofs_;
    Overflow overflow_;
};

}  // namespace terrella
