#include "render/ink.h"

#include "base/numbers.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/ink.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void draw_strokes(std::span<const Ink::Stroke> strokes, Tile tile, std::span<float> coverage) {
    static_assert(Ink::tile_px % lanes == 0);
    for (const Ink::Stroke& stroke : strokes) {
        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        const float reach = std::max(stroke.width_px, 1.0F) / 2 + 0.5F;
        const float ink = std::min(stroke.width_px, 1.0F);
        const float x = stroke.x - to_float(tile.left) - 0.5F;
        const float y = stroke.y - to_float(tile.top) - 0.5F;
        const auto pixels_met = [&](float from, float step) {
            const auto pixel_at = [](float px) {
                return to_int(std::clamp(px + 1, 0.0F, to_float(Ink::tile_px)));
            };
            return std::pair(pixel_at(from + std::min(step, 0.0F) - reach),
                             pixel_at(from + std::max(step, 0.0F) + reach));
        };
        const auto [left, right] = pixels_met(x, stroke.dx);
        const auto [top, bottom] = pixels_met(y, stroke.dy);
        const float per_length = 1 / (square(stroke.dx) + square(stroke.dy) + 1e-9F);
        for (int first = left - left % to_int(lanes); first < right; first += to_int(lanes)) {
            const Floats column = counting_from(to_float(first));
            const Mask is_met = both(column > to_float(left - 1), column < to_float(right));
            const Floats px = column - x;
            for (int row = top; row < bottom; ++row) {
                const float py = to_float(row) - y;
                const Floats t = saturate((px * stroke.dx + py * stroke.dy) * per_length);
                const Floats aside = px - t * stroke.dx, below = py - t * stroke.dy;
                const Floats covered = ink * saturate(reach - sqrt(aside * aside + below * below));
                const std::size_t at = to_size(row) * Ink::tile_px + to_size(first);
                store(max(load(coverage, at), select(is_met, covered, 0)), coverage, at);
            }
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(draw_strokes);

Ink::Ink(std::size_t width, std::size_t height)
    : columns_(divide_up(width, tile_px)),
      rows_(divide_up(height, tile_px)),
      strokes_of_tile_(columns_ * rows_) {}

std::vector<Tile> Ink::tiles_of(const Band& band) {
    static_assert(tile_px == Picture::band_rows);
    std::vector<Tile> tiles;
    for (std::size_t left = 0; left < band.width; left += tile_px)
        tiles.push_back({to_int(left), to_int(band.top), std::min(tile_px, band.width - left), band.rows});
    return tiles;
}

void Ink::add(Spot from, Spot to, float width_px) {
    add({to_float(from.x), to_float(from.y), to_float(to.x - from.x), to_float(to.y - from.y), width_px});
}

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
    HWY_DYNAMIC_DISPATCH(draw_strokes)(strokes_of(tile), tile, coverage);
}

void Ink::lay_over(Band& band, Color color, float opacity) const {
    if (band.top >= rows_ * tile_px) return;
    std::vector<float> coverage(square(tile_px));
    for (const Tile tile : tiles_of(band)) {
        if (strokes_of(tile).empty()) continue;
        draw(tile, coverage);
        for (std::size_t row = 0; row < tile.height; ++row) {
            const std::span pixels = band.row(band.top + row).subspan(to_size(tile.left), tile.width);
            for (std::size_t x = 0; x < tile.width; ++x) {
                const float covered = coverage[row * tile_px + x];
                if (covered > 0) pixels[x] = pixel_of(mix(color_of(pixels[x]), color, covered * opacity));
            }
        }
    }
}

const std::vector<Ink::Stroke>& Ink::strokes_of(Tile tile) const {
    return strokes_of_tile_[to_size(tile.top) / tile_px * columns_ + to_size(tile.left) / tile_px];
}

}  // namespace terrella
#endif
