#include "pack/tile_maker.h"

#include "pack/smoothness.h"

namespace terrella {

TileMaker::TileMaker(const PackRecipe& recipe, const StoredTiles& coarser)
    : recipe_(recipe),
      coarser_(coarser),
      faceted_(dynamic_cast<const Faceted*>(&recipe.terrain)),
      directions_(recipe.layout.tile_res),
      heights_m_(recipe.layout.tile_samples()),
      shares_(heights_m_.size() + vector_slack),
      bytes_(recipe.layout.tile_bytes() + 2 * vector_slack),
      ancestors_(to_size(recipe.layout.finest)),
      proofs_(to_size(recipe.layout.finest + 1)) {}

bool TileMaker::append_if_needed(TileId tile, std::vector<std::uint8_t>& bytes) {
    const bool may_prune = recipe_.layout.is_sparse && tile.level > coarser_.layout().coarsest;
    const TileId stored = may_prune ? coarser_.nearest_stored(tile.parent()) : TileId();
    if (may_prune && is_surely_needless(tile, stored)) return false;
    sample(tile);
    if (may_prune && !is_needed(tile, stored)) return false;
    encode(std::span(shares_).first(heights_m_.size()), recipe_.layout.encoding, bytes_.data());
    bytes.insert(bytes.end(), bytes_.data(), bytes_.data() + recipe_.layout.tile_bytes());
    return true;
}

/// One proof may serve a whole subtree, so the tile's ancestors are tried first.
bool TileMaker::is_surely_needless(TileId tile, TileId stored) {
    constexpr int most_levels_up = 3;
    if (faceted_ == nullptr) return false;
    for (int up = std::min(most_levels_up, tile.level - stored.level); up >= 0; --up) {
        const TileId root{tile.level - up, tile.index >> 2 * up};
        Proof& proof = proofs_[to_size(root.level)];
        if (proof.tile != root)
            proof = {root, is_provably_served(root, stored, *faceted_, recipe_, coarser_)};
        if (proof.is_served) return true;
    }
    return false;
}

void TileMaker::sample(TileId tile) {
    recipe_.terrain.heights(directions_.of(tile), recipe_.source_spacing_m(tile.level), heights_m_);
    directions_.straighten(heights_m_);

    const HeightRange range = recipe_.manifest.range;
    const HeightRange found = to_shares(heights_m_, range, recipe_.layout.encoding, shares_);
    const auto is_beyond = [&, rounding_m = recipe_.rounding_m()](double height_m) {
        return height_m < range.min_m - rounding_m || height_m > range.max_m + rounding_m;
    };
    if (is_beyond(found.min_m) || is_beyond(found.max_m)) {
        overflow_.add({to_size(std::ranges::count_if(heights_m_, is_beyond)), found});
    }
}

bool TileMaker::is_needed(TileId tile, TileId stored) {
    Ancestor& ancestor = ancestors_[to_size(stored.level)];
    if (ancestor.tiles.centre() != stored) {
        ancestor.tiles = Neighbourhood(coarser_, stored);
        ancestor.decoded.assign(ancestor.tiles, recipe_.layout);
    }
    // Single precision settles all but the closest calls.
    const Footprint footprint(tile, stored, recipe_.layout.tile_res);
    const double span_m = recipe_.manifest.range.span_m();
    const double doubt_m = 2 * recipe_.rounding_m();
    const float too_much = to_float((recipe_.bound_m() + doubt_m) / span_m);
    const float error = ancestor.decoded.worst_error(footprint, shares_.data(), too_much);
    if (error > too_much) return true;
    return error * span_m > recipe_.bound_m() - doubt_m && misses_any_sample(ancestor.tiles, footprint);
}

bool TileMaker::misses_any_sample(const Neighbourhood& ancestor, const Footprint& footprint) const {
    const HeightRange range = recipe_.manifest.range;
    const std::size_t res = recipe_.layout.tile_res;
    for (std::size_t at = 0; at < heights_m_.size(); ++at) {
        const std::size_t row = at / res;
        const double share = ancestor.between(footprint.first_column + to_double(at % res) * footprint.step,
                                              footprint.first_row + to_double(row) * footprint.step);
        double height_m = heights_m_[at];
        if (recipe_.layout.encoding == Encoding::u16)
            height_m = std::clamp(height_m, range.min_m, range.max_m);
        // The bound is on the true height, which was rounded to a float.
        const double rounding_m = 0x1p-24 * std::abs(height_m);
        if (std::abs(share * range.span_m() + range.min_m - height_m) + rounding_m > recipe_.bound_m())
            return true;
    }
    return false;
}

}  // namespace terrella
