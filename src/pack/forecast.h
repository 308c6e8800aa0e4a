// What writing a pack would come to, from a sample of its tiles.
#pragma once

#include <vector>

#include "base/progress.h"
#include "pack/recipe.h"

namespace terrella {

struct LevelForecast {
    std::uint64_t sampled = 0;
    std::uint64_t stored = 0;
};

/// Decides up to `most_tiles` tiles a level, spread evenly, each exactly as the writer would.
std::vector<LevelForecast> forecast_pruning(const PackRecipe& recipe, std::uint64_t most_tiles,
                                            const Progress& progress = {});

struct PackEstimate {
    std::uint64_t bytes = 0;
    double seconds = 0;
};

/// Rough, and quick: it times a few tiles, and takes their parents to be stored.
PackEstimate estimate_pack(const PackRecipe& recipe, std::size_t processes = 1);

}  // namespace terrella
