#include "pack/level_runs.h"

#include <xxhash.h>

#include "base/bytes.h"
#include "base/parallel.h"

namespace terrella {
namespace {

// `data_version` is hashed run by run, so a change to these three makes every player download every pack
// again.
/// Enough to write at once, and little enough to stay in a core's cache.
constexpr std::size_t run_samples = 1 << 18;
constexpr std::size_t most_run_tiles = 4096;
/// Coarse levels have shorter runs, so that there are enough to share out.
constexpr std::size_t least_runs = 48;
constexpr std::size_t hand_bytes = 32 << 20;

std::size_t manifest_bytes_of(const PackRecipe& recipe) {
    Manifest manifest = recipe.manifest;
    manifest.data_version = version_text(0);
    return manifest_json(manifest, recipe.layout).size();
}

}  // namespace

PackOffsets::PackOffsets(const PackRecipe& recipe)
    : layout(recipe.layout),
      manifest_bytes(manifest_bytes_of(recipe)),
      tiles(tiles_offset(layout, manifest_bytes)) {}

std::uint64_t PackOffsets::of_bitmap(int level) const {
    std::uint64_t offset = sizeof(PackHeader) + manifest_bytes;
    for (int coarser = layout.coarsest; coarser < level; ++coarser) offset += layout.bitmap_bytes(coarser);
    return offset;
}

Run::Run(const Tasks::Result& result) : bytes(result) {
    summary = pop_value<Summary>(bytes);
    while (stored.size() < summary.stored) stored.push_back(pop_value<healpix::Index>(bytes));
}

LevelRuns::LevelRuns(const PackRecipe& recipe, const Path& file, int level)
    : recipe_(recipe),
      level_(level),
      run_tiles_(std::bit_floor(std::clamp<std::size_t>(
          std::min(run_samples / recipe.layout.tile_samples(), Layout::tiles_in(level) / least_runs), 1,
          most_run_tiles))),
      offsets_(recipe),
      mapped_(file),
      pyramid_(recipe.layout, mapped_, offsets_.tiles) {
    for (int coarser = recipe.layout.coarsest; coarser < level; ++coarser) {
        pyramid_.add_level(
            mapped_.bytes().subspan(offsets_.of_bitmap(coarser), recipe.layout.bitmap_bytes(coarser)));
    }
}

Tasks LevelRuns::tasks(std::size_t first_run) const {
    const Layout& layout = recipe_.layout;
    const Planet& planet = recipe_.terrain.planet();
    const bool is_all_pruned =
        layout.is_sparse && level_ > layout.coarsest && planet.lowest_m == planet.highest_m;
    return {.count = is_all_pruned ? 0 : Layout::tiles_in(level_) / run_tiles_ - first_run,
            .most_at_once = 4 * thread_count(),
            .most_in_hand = divide_up(hand_bytes, run_tiles_ * layout.tile_bytes()),
            .make = [this, first_run](std::size_t index) { return make(first_run + index); },
            .take = {}};
}

Tasks::Result LevelRuns::make(std::size_t run) const {
    TileMaker maker(recipe_, pyramid_);
    Tasks::Result bytes;
    bytes.reserve(run_tiles_ * (recipe_.layout.tile_bytes() + sizeof(healpix::Index)) + sizeof(Run::Summary));
    std::vector<healpix::Index> stored;
    for (std::size_t at = run * run_tiles_; at < (run + 1) * run_tiles_; ++at) {
        const TileId tile{level_, static_cast<healpix::Index>(at)};
        if (maker.append_if_needed(tile, bytes)) stored.push_back(tile.index);
    }
    const Run::Summary summary{stored.size(), XXH3_64bits(bytes.data(), bytes.size()), maker.overflow()};
    for (const healpix::Index index : stored) push_value(bytes, index);
    push_value(bytes, summary);
    return bytes;
}

}  // namespace terrella
