#pragma once

#include "view/landscape.h"

namespace terrella {

/// A plot that is drawn, and the rows that it may cover, as shares of the picture's height.
struct Shown {
    const Plot* plot = nullptr;
    float top = 0, bottom = 0;
    float distance_m = 0;
};

/// From the nearest.
std::vector<Shown> plots_in_sight(const Camera& camera, const Plots& plots);

/// What each sample of some rows of the film sees.
struct Sight {
    /// Set in an `owner` that is leaves. Its lowest byte is then their sunlight, and the next their skylight.
    static constexpr std::uint32_t leaves = 1U << 31;

    Sight(Film whole, std::size_t first_row, std::size_t row_count)
        : film(whole),
          top(first_row),
          rows(row_count),
          nearness(film.width * rows),
          owner(nearness.size()),
          leaf_color(nearness.size()) {}

    [[nodiscard]] bool overlaps(const Shown& shown) const {
        return shown.bottom * to_float(film.height) + 2 > to_float(top) &&
               shown.top * to_float(film.height) - 2 < to_float(top + rows);
    }

    Film film;
    std::size_t top, rows;
    /// One over the depth, and 0 for the sky.
    std::vector<float> nearness;
    /// The index of a `Shown`.
    std::vector<std::uint32_t> owner;
    std::vector<Pixel> leaf_color;
};

/// Rasterises the ground, using every `stride`th node.
void draw_ground(const Camera& camera, std::span<const Shown> shown, std::size_t stride, Sight& sight);

}  // namespace terrella
