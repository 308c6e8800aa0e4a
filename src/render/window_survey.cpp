#include "render/window_survey.h"

#include "base/numbers.h"
#include "base/parallel.h"

namespace terrella {
namespace {

std::vector<float> heights_of(const Terrain& terrain, const Window& window, std::size_t size) {
    constexpr std::size_t side = 64;
    const double step_px = to_double(window.width()) / to_double(size);
    const std::size_t tiles = divide_up(size, side);
    std::vector<float> heights_m(size * size);
    parallel_runs(tiles * tiles, 1, [&](std::size_t tile, std::size_t) {
        const std::size_t left = tile % tiles * side;
        const std::size_t top = tile / tiles * side;
        const std::size_t width = std::min(side, size - left);
        Directions directions(width * std::min(side, size - top));
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const std::size_t row = top + i / width;
            directions.set(i, window.direction_at({(to_double(left + i % width) + 0.5) * step_px,
                                                   (to_double(row) + 0.5) * step_px}));
        }
        std::vector<float> values(directions.size());
        terrain.heights(directions, window.spacing_m() * step_px, values);
        for (std::size_t i = 0; i < values.size(); ++i)
            heights_m[(top + i / width) * size + left + i % width] = values[i];
    });
    return heights_m;
}

/// Two box blurs along each axis. Past an edge, the ground is taken to go on sloping as it did.
std::vector<float> blurred(std::vector<float> cells, std::size_t size, int radius) {
    const int last = to_int(size) - 1;
    std::vector<float> turned(cells.size());
    for (int pass = 0; pass < 4; ++pass) {
        for (std::size_t row = 0; row < size; ++row) {
            const float* values = &cells[row * size];
            for (int column = 0; column <= last; ++column) {
                double sum = 0;
                for (int i = column - radius; i <= column + radius; ++i) {
                    const int edge = std::clamp(i, 0, last);
                    sum += 2 * values[edge] - values[2 * edge - i];
                }
                turned[to_size(column) * size + row] = to_float(sum / (2 * radius + 1));
            }
        }
        std::swap(cells, turned);
    }
    return cells;
}

}  // namespace

WindowSurvey::WindowSurvey(const Terrain& terrain, const Window& window)
    : size_(std::clamp<std::size_t>(window.width() / 4, 16, 256)),
      cells_per_px_(to_double(size_) / to_double(window.width())) {
    const bool has_sea = terrain.planet().has_shores();
    std::vector<float> heights_m = heights_of(terrain, window, size_);
    if (has_sea) {
        deepest_m = std::max(-std::ranges::min(heights_m), 0.0F);
        for (float& height_m : heights_m) height_m = std::max(height_m, 0.0F);
    }
    lowest_m = std::ranges::min(heights_m);
    highest_m = std::ranges::max(heights_m);
    cells_.around_m = blurred(heights_m, size_, to_int(divide_up(size_, 40)));

    const std::vector<float> smooth_m = blurred(heights_m, size_, 1);
    const float cell_m = to_float(window.spacing_m() / cells_per_px_);
    const auto slope_at = [&](const std::vector<float>& cells, std::size_t at, std::size_t place,
                              std::size_t stride) {
        const std::size_t before = place > 0 ? 1 : 0;
        const std::size_t after = place + 1 < size_ ? 1 : 0;
        return (cells[at + after * stride] - cells[at - before * stride]) /
               (to_float(before + after) * cell_m);
    };
    double slopes = 0;
    double reliefs = 0;
    double land = 1e-9;
    for (std::size_t at = 0; at < heights_m.size(); ++at) {
        cells_.east_slope.push_back(slope_at(smooth_m, at, at % size_, 1));
        cells_.north_slope.push_back(-slope_at(smooth_m, at, at / size_, size_));
        if (has_sea && heights_m[at] <= 0) continue;
        slopes += square(slope_at(heights_m, at, at % size_, 1)) +
                  square(slope_at(heights_m, at, at / size_, size_));
        reliefs += square(heights_m[at] - cells_.around_m[at]);
        ++land;
    }
    slope = to_float(std::sqrt(slopes / land));
    relief_m = to_float(std::sqrt(reliefs / land));
}

void WindowSurvey::landforms(Tile tile, Landforms& out) const {
    const auto cell_at = [&](std::ptrdiff_t first, std::size_t pixel) {
        const double place = (to_double(first) + to_double(pixel) + 0.5) * cells_per_px_ - 0.5;
        const std::size_t cell = to_size(std::clamp(place, 0.0, to_double(size_ - 2)));
        return std::pair(cell, to_float(place - to_double(cell)));
    };
    for (const auto field : {&Landforms::around_m, &Landforms::east_slope, &Landforms::north_slope}) {
        (out.*field).resize(tile.size());
        for (std::size_t y = 0; y < tile.height; ++y) {
            const auto [row, down] = cell_at(tile.top, y);
            for (std::size_t x = 0; x < tile.width; ++x) {
                const auto [column, across] = cell_at(tile.left, x);
                const float* cell = &(cells_.*field)[row * size_ + column];
                (out.*field)[y * tile.width + x] =
                    mix(mix(cell[0], cell[1], across), mix(cell[size_], cell[size_ + 1], across), down);
            }
        }
    }
}

}  // namespace terrella
