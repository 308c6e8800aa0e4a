#include "render/ink.h"

#include "base/numbers.h"

namespace terrella {

Ink::Ink(std::size_t width, std::size_t height)
    : columns_(divide_up(width, tile_px)),
      rows_(divide_up(height, tile_px)),
      strokes_of_tile_(columns_ * rows_) {}

void Ink::add(Stroke stroke) {
    const float reach = stroke.width_px / 2 + 1;
    const auto tiles_met = [&](float from, float step, std::size_t count) {
        const auto tile_at = [&](float px) {
            return to_size(std::clamp(px / tile_px, 0.0F, to_float(count)));
        };
        return std::pair(tile_at(from + std::min(step, 0.0F) - reach),
                         tile_at(from + std::max(step, 0.0F) + reach + tile_px));
    };
    const auto [left, right] = tiles_met(stroke.x, stroke.dx, columns_);
    if (left == right) return;
    const auto [top, bottom] = tiles_met(stroke.y, stroke.dy, rows_);
    for (std::size_t row = top; row < bottom; ++row) {
        for (std::size_t column = left; column < right; ++column) {
            strokes_of_tile_[row * columns_ + column].push_back(stroke);
        }
    }
}

void Ink::draw(Tile tile, std::span<float> coverage) const {
    std::fill(coverage.begin(), coverage.end(), 0.0F);
    for (const Stroke& stroke :
         strokes_of_tile_[to_size(tile.top) / tile_px * columns_ + to_size(tile.left) / tile_px]) {
        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        const float reach = std::max(stroke.width_px, 1.0F) / 2 + 0.5F;
        const float ink = std::min(stroke.width_px, 1.0F);
        const float x = stroke.x - to_float(tile.left) - 0.5F;
        const float y = stroke.y - to_float(tile.top) - 0.5F;
        const auto pixels_met = [&](float from, float step) {
            const auto pixel_at = [](float px) {
                return to_size(std::clamp(px + 1, 0.0F, to_float(tile_px)));
            };
            return std::pair(pixel_at(from + std::min(step, 0.0F) - reach),
                             pixel_at(from + std::max(step, 0.0F) + reach));
        };
        const auto [left, right] = pixels_met(x, stroke.dx);
        const auto [top, bottom] = pixels_met(y, stroke.dy);
        const float per_length = 1 / (square(stroke.dx) + square(stroke.dy) + 1e-9F);
        for (std::size_t row = top; row < bottom; ++row) {
            for (std::size_t column = left; column < right; ++column) {
                const float px = to_float(column) - x;
                const float py = to_float(row) - y;
                const float t = saturate((px * stroke.dx + py * stroke.dy) * per_length);
                const float distance = std::sqrt(square(px - t * stroke.dx) + square(py - t * stroke.dy));
                float& covered = coverage[row * tile_px + column];
                covered = std::max(covered, ink * saturate(reach - distance));
            }
        }
    }
}

}  // namespace terrella
