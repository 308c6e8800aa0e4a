#include "render/contour_labels.h"

#include "base/numbers.h"
#include "base/parallel.h"
#include "render/palette.h"

namespace terrella {
namespace {

/// The ground in a square of pixels, sampled as the map samples it.
class Patch {
public:
    Patch(const Terrain& terrain, const Window& window, Tile tile)
        : tile_(tile), has_sea_(terrain.planet().has_shores()) {
        Directions directions;
        window.directions(tile, directions);
        sample_surface(terrain, directions, window.spacing_m(), surface_);
    }

    /// The best place on a contour within `reach_px` of the middle.
    [[nodiscard]] std::optional<ContourLabel> label(double interval_m, double reach_px) const {
        std::optional<ContourLabel> best;
        double least_bend = 0.15;
        const std::size_t margin = to_size(reach_px) + 2;
        for (std::size_t y = margin; y + margin < tile_.height; ++y) {
            for (std::size_t x = margin; x + margin < tile_.width; ++x) {
                const Spot spot{to_double(x), to_double(y)};
                const double level_m = std::round(height_m(spot) / interval_m) * interval_m;
                const auto is_below = [&](double right, double down) {
                    return height_m({spot.x + right, spot.y + down}) < level_m;
                };
                const bool is_crossed = is_below(0, 0) != is_below(1, 1) || is_below(1, 0) != is_below(0, 1);
                if (!is_crossed || (has_sea_ && level_m <= 0) ||
                    surface_.lake_depth_m[y * tile_.width + x] > 0)
                    continue;
                const double step = reach_px / 2;
                const double right_m = height_m({spot.x + step, spot.y}) - height_m({spot.x - step, spot.y});
                const double down_m = height_m({spot.x, spot.y + step}) - height_m({spot.x, spot.y - step});
                const double rise_m = std::hypot(right_m, down_m);
                // Where lines crowd, nobody could tell which of them is meant.
                if (rise_m == 0 || rise_m > 1.2 * interval_m) continue;
                const double angle_rad = std::remainder(std::atan2(right_m, -down_m), pi);
                double bend = 0;
                for (const double along : {-reach_px, -step, step, reach_px}) {
                    const Spot end{spot.x + along * std::cos(angle_rad),
                                   spot.y + along * std::sin(angle_rad)};
                    bend = std::max(bend, std::abs(height_m(end) - level_m) / rise_m);
                }
                if (bend >= least_bend) continue;
                least_bend = bend;
                best = {{to_double(tile_.left) + spot.x + 1, to_double(tile_.top) + spot.y + 1},
                        angle_rad,
                        level_m};
            }
        }
        return best;
    }

private:
    [[nodiscard]] double height_m(Spot spot) const {
        return surface_.height_m[to_size(std::lround(spot.y)) * tile_.width + to_size(std::lround(spot.x))];
    }

    Tile tile_;
    bool has_sea_;
    Surface surface_;
};

}  // namespace

std::vector<ContourLabel> contour_labels(const Terrain& terrain, const Window& window, double interval_m,
                                         double length_px) {
    const std::size_t side = to_size(2.6 * length_px) + 6;
    const std::size_t count = window.width() / (2 * side);
    std::vector<std::optional<ContourLabel>> found(count * count);
    parallel_runs(found.size(), 1, [&](std::size_t index, std::size_t) {
        const std::size_t apart = window.width() / count;
        const auto corner = [&](std::size_t place, std::string_view axis) {
            return to_int(place * apart) + to_int(Key(index)[axis].unit() * to_float(apart - side));
        };
        const Tile tile{corner(index % count, "x"), corner(index / count, "y"), side, side};
        found[index] = Patch(terrain, window, tile).label(interval_m, length_px / 2);
    });
    std::vector<ContourLabel> labels;
    for (const auto& label : found) {
        if (label) labels.push_back(*label);
    }
    return labels;
}

}  // namespace terrella
