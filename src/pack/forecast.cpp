#include "pack/forecast.h"

#include <chrono>
#include <deque>
#include <map>

#include "base/parallel.h"
#include "pack/tile_maker.h"

namespace terrella {
namespace {

Layout starting_at(Layout layout, int level) {
    layout.coarsest = level;
    return layout;
}

/// A pack whose tiles are made when they are first asked for, for one thread.
class LazyPack final : public StoredTiles {
public:
    LazyPack(const PackRecipe& recipe, int coarsest) : StoredTiles(starting_at(recipe.layout, coarsest)) {
        // Deciding a tile asks for coarser ones, so each level needs its own maker.
        for (int level = coarsest; level <= layout().finest; ++level) makers_.emplace_back(recipe, *this);
    }

    [[nodiscard]] const std::uint8_t* find(TileId tile) const override {
        const auto [entry, is_new] = tiles_.try_emplace({tile.level, tile.index});
        if (is_new) makers_[to_size(tile.level - layout().coarsest)].append_if_needed(tile, entry->second);
        return entry->second.empty() ? nullptr : entry->second.data();
    }

private:
    mutable std::deque<TileMaker> makers_;
    mutable std::map<std::pair<int, healpix::Index>, std::vector<std::uint8_t>> tiles_;
};

/// One from each of `count` equal stretches of the level.
TileId sampled_tile(int level, std::uint64_t number, std::uint64_t count) {
    const auto start = [&](std::uint64_t stretch) {
        return static_cast<std::uint64_t>(to_double(stretch) *
                                          (to_double(Layout::tiles_in(level)) / to_double(count)));
    };
    const auto length = static_cast<std::uint32_t>(start(number + 1) - start(number));
    return {level, static_cast<healpix::Index>(start(number) + Key(number)[to_size(level)].below(length))};
}

}  // namespace

std::vector<LevelForecast> forecast_pruning(const PackRecipe& recipe, std::uint64_t most_tiles,
                                            const Progress& progress) {
    constexpr std::size_t run_tiles = 128;
    const Layout& layout = recipe.layout;
    std::size_t total = 0;
    for (int level = layout.coarsest; level <= layout.finest; ++level)
        total += std::min(most_tiles, Layout::tiles_in(level));

    std::vector<LevelForecast> levels;
    std::size_t done = 0;
    for (int level = layout.coarsest; level <= layout.finest; ++level) {
        LevelForecast& forecast =
            levels.emplace_back(LevelForecast{std::min(most_tiles, Layout::tiles_in(level))});
        parallel_in_order(divide_up(forecast.sampled, run_tiles), 4 * thread_count(), [&](std::size_t run) {
            const LazyPack pack(recipe, layout.coarsest);
            const std::size_t count = std::min(run_tiles, forecast.sampled - run * run_tiles);
            std::size_t stored = 0;
            for (std::size_t number = run * run_tiles; number < run * run_tiles + count; ++number) {
                if (pack.find(sampled_tile(level, number, forecast.sampled)) != nullptr) ++stored;
            }
            return [&, count, stored] {
                forecast.stored += stored;
                done += count;
                if (progress) progress(done, total);
            };
        });
    }
    return levels;
}

PackEstimate estimate_pack(const PackRecipe& recipe, std::size_t processes) {
    using Clock = std::chrono::steady_clock;
    constexpr double disk_bytes_per_s = 500e6;
    // Each tile that is tried brings its parent and the parent's neighbours.
    constexpr std::size_t samples_per_level = 1 << 20;
    const Layout& layout = recipe.layout;
    const std::size_t most_tried =
        std::clamp<std::size_t>(samples_per_level / (10 * layout.tile_samples()), 1, 96);

    double tiles = 0;
    double stored = 0;
    double seconds = 0;
    // The finest three levels are all but a sixty-fourth of the pack.
    for (int level = std::max(layout.coarsest, layout.finest - 2); level <= layout.finest; ++level) {
        const std::size_t tried = std::min(most_tried, Layout::tiles_in(level));
        const double count = to_double(Layout::tiles_in(level));
        const LazyPack pack(recipe, std::max(layout.coarsest, level - 1));
        std::vector<std::uint8_t> bytes;
        TileMaker maker(recipe, pack);
        for (std::size_t number = 0; number < tried; ++number) {
            const TileId tile = sampled_tile(level, number, tried);
            if (maker.append_if_needed(tile, bytes)) stored += count / to_double(tried);
            // Timed the second time, when its neighbours have been seen, as they will have been in the job.
            const Clock::time_point start = Clock::now();
            maker.append_if_needed(tile, bytes);
            seconds += std::chrono::duration<double>(Clock::now() - start).count() * count / to_double(tried);
        }
        tiles += count;
    }
    const double whole = to_double(layout.tile_count()) / tiles;
    const double bytes = to_double(tiles_offset(layout, 0)) + stored * whole * to_double(layout.tile_bytes());
    return {static_cast<std::uint64_t>(bytes),
            seconds * whole / to_double(processes * thread_count()) + bytes / disk_bytes_per_s};
}

}  // namespace terrella
