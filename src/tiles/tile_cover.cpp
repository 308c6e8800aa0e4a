#include "tiles/tile_cover.h"

#include <array>

#include "base/numbers.h"

namespace terrella {

GeoBox GeoBox::round(const Window& window) {
    constexpr int steps = 1024;
    const double side = to_double(window.width());
    const std::array<Spot, 5> corners{{{0, 0}, {side, 0}, {side, side}, {0, side}, {0, 0}}};
    const LatLon start = place_of(window.direction_at({}));
    GeoBox box{start.lon_deg, start.lat_deg, start.lon_deg, start.lat_deg};
    double lon_deg = start.lon_deg;
    for (std::size_t edge = 0; edge < 4; ++edge) {
        const Spot from = corners[edge], to = corners[edge + 1];
        for (int step = 1; step <= steps; ++step) {
            const double share = to_double(step) / steps;
            const LatLon place =
                place_of(window.direction_at({mix(from.x, to.x, share), mix(from.y, to.y, share)}));
            lon_deg += std::remainder(place.lon_deg - lon_deg, 360);
            box = {std::min(box.west, lon_deg), std::min(box.south, place.lat_deg),
                   std::max(box.east, lon_deg), std::max(box.north, place.lat_deg)};
        }
    }
    const auto holds = [&](Vec3 direction) {
        const Spot spot = window.spot_of(direction);
        return spot.x >= 0 && spot.y >= 0 && spot.x <= side && spot.y <= side;
    };
    if (holds({0, 0, 1})) box.north = 90;
    if (holds({0, 0, -1})) box.south = -90;
    if (box.north == 90 || box.south == -90 || box.east - box.west >= 360)
        return {-180, box.south, 180, box.north};
    const double turns_deg = 360 * std::floor((box.west + 180) / 360);
    return {box.west - turns_deg, box.south, box.east - turns_deg, box.north};
}

TileCover::TileCover(const TileGrid& grid, GeoBox box, int min_zoom, int max_zoom) {
    for (int zoom = min_zoom; zoom <= max_zoom; ++zoom) {
        const auto tiles_between = [&](double from_px, double to_px, std::int64_t count) {
            const double side = to_double(grid.tile_px);
            const double first = std::clamp(std::floor(from_px / side), 0.0, to_double(count - 1));
            const double end = std::clamp(std::ceil(to_px / side), first + 1, to_double(count));
            return std::pair(std::int64_t{std::llround(first)}, std::int64_t{std::llround(end - first)});
        };
        const LatLon north_west{box.north, box.west}, south_east{box.south, box.east};
        const TileLevel whole = grid.level(zoom);
        const auto [top, rows] =
            tiles_between(whole.spot_of(north_west).y, whole.spot_of(south_east).y, whole.rows());
        // Merged tiles have other columns from one row to the next.
        const std::int64_t block_rows = grid.scheme == TileScheme::merged ? 1 : rows;
        for (std::int64_t row = top; row < top + rows; row += block_rows) {
            const TileLevel level = grid.level(zoom, row);
            const auto [left, columns] =
                tiles_between(level.spot_of(north_west).x, level.spot_of(south_east).x, 2 * level.columns());
            blocks_.push_back(
                {{zoom, left, row}, std::min(columns, level.columns()), block_rows, level.columns()});
            size_ += to_size(blocks_.back().columns * block_rows);
        }
    }
}

XyzTile TileCover::operator[](std::size_t index) const {
    // Narrow strips keep the streams of the row above in the terrain's cache.
    constexpr std::int64_t strip_columns = 8;
    auto rest = static_cast<std::int64_t>(index);
    const Block* block = blocks_.data();
    for (; rest >= block->columns * block->rows; ++block) rest -= block->columns * block->rows;
    const std::int64_t left = rest / (strip_columns * block->rows) * strip_columns;
    const std::int64_t columns = std::min(strip_columns, block->columns - left);
    rest -= left * block->rows;
    return {block->first.zoom, (block->first.x + left + rest % columns) % block->level_columns,
            block->first.y + rest / columns};
}

}  // namespace terrella
