#pragma once

#include <span>
#include <vector>

#include "sphere/equirectangular.h"
#include "terrain/river.h"

namespace terrella {

/// Rivers as anti-aliased lines on a whole-planet map, widening with their discharge.
class RiverInk {
public:
    /// Lines are drawn in square tiles of this side.
    static constexpr std::size_t tile_px = 64;

    /// `pen_px` scales every width; it is 1 on a map 4096 wide.
    RiverInk(std::span<const River> rivers, std::size_t width, std::size_t height, float pen_px);

    /// How much of each of the tile's pixels is river, in rows of `tile_px`.
    void draw(Tile tile, std::span<float> coverage) const;

private:
    struct Stroke {
        float x, y, dx, dy, width_px;
    };

    void add(Stroke stroke);

    std::size_t columns_;
    std::size_t rows_;
    std::vector<std::vector<Stroke>> strokes_of_tile_;
};

}  // namespace terrella
