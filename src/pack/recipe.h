#pragma once

#include "pack/manifest.h"
#include "terrain/terrain.h"

namespace terrella {

/// All that decides a pack's tiles.
struct PackRecipe {
    const Terrain& terrain;
    Layout layout;
    /// Without its `data_version`.
    Manifest manifest;
    double tolerance_m = 0;
    /// Whether each level is sampled at its own spacing, as suits a pack or a generated world. Otherwise all
    /// levels sample one surface, which has the detail that the finest can hold.
    bool follows_levels = false;

    [[nodiscard]] double source_spacing_m(int level) const {
        return layout.spacing_m(follows_levels ? level : layout.finest, terrain.planet().radius_m);
    }

    /// Single precision moves a height by less than this between the terrain and the game.
    [[nodiscard]] double rounding_m() const {
        const HeightRange range = manifest.range;
        double largest_m = std::max({range.span_m(), -range.min_m, range.max_m});
        if (layout.encoding == Encoding::float32) {
            largest_m = std::max({largest_m, terrain.planet().highest_m - range.min_m,
                                  range.min_m - terrain.planet().lowest_m});
        }
        return 0x1p-21 * largest_m;
    }

    [[nodiscard]] double step_m() const {
        return layout.encoding == Encoding::u16 ? manifest.range.span_m() / 65535 : 0;
    }

    /// How far even a stored sample can be from the terrain.
    [[nodiscard]] double storage_error_m() const { return step_m() / 2 + rounding_m(); }

    /// What every sample is within. No tile is stored in pursuit of a tolerance that it would miss too.
    [[nodiscard]] double bound_m() const { return std::max(tolerance_m, storage_error_m()); }
};

}  // namespace terrella
