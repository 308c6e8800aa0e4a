#pragma once

#include <span>
#include <vector>

#include "sphere/equirectangular.h"

namespace terrella {

/// Anti-aliased lines on a picture, kept by tile so that any tile can be drawn alone.
class Ink {
public:
    /// Lines are drawn in square tiles of this side.
    static constexpr std::size_t tile_px = 64;

    /// In pixels from the top left corner. Its ends are round.
    struct Stroke {
        float x, y, dx, dy, width_px;
    };

    Ink(std::size_t width, std::size_t height);

    void add(Stroke stroke);

    /// How much of each of the tile's pixels is covered, in rows of `tile_px`.
    void draw(Tile tile, std::span<float> coverage) const;

private:
    std::size_t columns_;
    std::size_t rows_;
    std::vector<std::vector<Stroke>> strokes_of_tile_;
};

}  // namespace terrella
