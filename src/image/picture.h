#pragma once

#include <functional>
#include <span>
#include <vector>

#include "image/color.h"

namespace terrella {

/// Consecutive rows of a picture.
struct Band {
    Band(std::size_t row_length, std::size_t first_row, std::size_t row_count)
        : width(row_length), top(first_row), rows(row_count), pixels(row_length * row_count) {}

    /// `y` counts from the top of the picture.
    std::span<Pixel> row(std::size_t y) { return std::span(pixels).subspan((y - top) * width, width); }

    std::size_t width;
    std::size_t top;
    std::size_t rows;
    std::vector<Pixel> pixels;
};

/// A picture that is drawn band by band when it is written, so that its size costs no memory.
struct Picture {
    static constexpr std::size_t band_rows = 64;

    std::size_t width = 0;
    std::size_t height = 0;
    bool has_alpha = false;
    /// Called from many threads at once.
    std::function<void(Band&)> draw;
};

}  // namespace terrella
