#include "view/sight.h"

#include "base/parallel.h"
#include "view/trees.h"

namespace terrella {
namespace {

/// The eye is a metre or more from the ground, so nothing nearer than this is in the frame.
constexpr float nearest_m = 0.05F;
/// In samples. Triangles overlap by this much, or rounding would leave pinholes where levels meet.
constexpr float overlap = 0.03F;

Vec3f seen_at(const Camera& camera, const Plot& plot, std::size_t row, std::size_t column, float lift_m = 0) {
    const PlotKey key = plot.key;
    return camera.seen(camera.stage.point_at(key.u_m() + to_float(to_int(column)) * key.spacing_m(),
                                             key.v_m() + to_float(to_int(row)) * key.spacing_m(),
                                             plot.height_m[row * Plot::side + column] + lift_m));
}

Shown bounds_of(const Camera& camera, const Plot& plot) {
    Shown shown{&plot, HUGE_VALF, -HUGE_VALF, HUGE_VALF};
    for (std::size_t node = 0; node < plot.height_m.size(); ++node) {
        const Vec3f seen = seen_at(camera, plot, node / Plot::side, node % Plot::side);
        const float scale = 0.5F / (std::max(seen.z, nearest_m) * camera.half_height);
        const float tree_m = plot.trees.empty() ? 0 : tallest_tree_m;
        shown.top = std::min(shown.top, 0.5F - (seen.y + 1.2F * tree_m) * scale);
        shown.bottom = std::max(shown.bottom, 0.5F - (seen.y - 0.6F * tree_m) * scale);
        shown.distance_m = std::min(shown.distance_m, seen.z);
    }
    return shown;
}

/// Corners are as `Film::project` gives them, and turn clockwise on the film if the ground faces the eye.
void draw_triangle(Vec3f a, Vec3f b, Vec3f c, std::uint32_t owner, Sight& sight) {
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (!(area > 0)) return;
    const float top = std::max(std::min({a.y, b.y, c.y}) - overlap, to_float(to_int(sight.top)));
    const float bottom =
        std::min(std::max({a.y, b.y, c.y}) + overlap, to_float(to_int(sight.top + sight.rows)));
    const float left = std::max(std::min({a.x, b.x, c.x}) - overlap, 0.0F);
    const float right = std::min(std::max({a.x, b.x, c.x}) + overlap, to_float(to_int(sight.film.width)));
    if (top >= bottom || left >= right) return;

    const auto inside = [](Vec3f from, Vec3f to, float x, float y) {
        return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    };
    const auto slack = [](Vec3f from, Vec3f to) {
        return -overlap * (std::abs(to.x - from.x) + std::abs(to.y - from.y));
    };
    const Vec3f least{slack(b, c), slack(c, a), slack(a, b)};
    // Casts round down, which is all that is needed of numbers that are not negative.
    for (int column = to_int(left + 0.5F); to_float(column) + 0.5F < right; ++column) {
        const float x = to_float(column) + 0.5F;
        const float offset = Film::row_offset(to_size(column));
        for (int row = to_int(top + 1 - offset); to_float(row) + offset < bottom; ++row) {
            const float y = to_float(row) + offset;
            const Vec3f weights{inside(b, c, x, y), inside(c, a, x, y), inside(a, b, x, y)};
            if (std::min({weights.x - least.x, weights.y - least.y, weights.z - least.z}) < 0) continue;
            const float nearness = std::clamp(dot(weights, Vec3f{a.z, b.z, c.z}) / area,
                                              std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z}));
            const std::size_t at = (to_size(row) - sight.top) * sight.film.width + to_size(column);
            if (nearness <= sight.nearness[at]) continue;
            sight.nearness[at] = nearness;
            sight.owner[at] = owner;
        }
    }
}

/// Whether something nearer already covers every sample that the corners could.
bool is_hidden(std::span<const Vec3f> corners, const Sight& sight) {
    Vec3f low{HUGE_VALF, HUGE_VALF, HUGE_VALF};
    Vec3f high{-HUGE_VALF, -HUGE_VALF, 0};
    for (const Vec3f corner : corners) {
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y), std::min(low.z, corner.z)};
        high = {std::max(high.x, corner.x), std::max(high.y, corner.y), std::max(high.z, corner.z)};
    }
    if (low.z < 0) return false;
    const auto within = [](float at, std::size_t count) {
        return to_size(std::clamp(at, 0.0F, to_float(count)));
    };
    const float top = to_float(sight.top);
    for (std::size_t row = within(low.y - top - 1, sight.rows); row < within(high.y - top + 2, sight.rows);
         ++row) {
        const float* nearness = &sight.nearness[row * sight.film.width];
        if (std::any_of(nearness + within(low.x - 1, sight.film.width),
                        nearness + within(high.x + 2, sight.film.width),
                        [&](float there) { return there < high.z; })) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::vector<Shown> plots_in_sight(const Camera& camera, const Plots& plots) {
    std::vector<Shown> shown;
    for (const auto& [key, plot] : plots) {
        if (plot.is_drawn) shown.push_back({&plot});
    }
    parallel_runs(shown.size(), 1, [&](std::size_t index, std::size_t) {
        shown[index] = bounds_of(camera, *shown[index].plot);
    });
    std::ranges::stable_sort(shown, {}, &Shown::distance_m);
    return shown;
}

void draw_ground(const Camera& camera, std::span<const Shown> shown, std::size_t stride, Sight& sight) {
    const std::size_t side = PlotKey::steps / stride + 1;
    std::vector<Vec3f> corners(side * side);
    for (std::uint32_t owner = 0; owner < shown.size(); ++owner) {
        if (!sight.overlaps(shown[owner])) continue;
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t column = 0; column < side; ++column) {
                const Vec3f seen = seen_at(camera, *shown[owner].plot, row * stride, column * stride);
                corners[row * side + column] =
                    seen.z > nearest_m ? sight.film.project(seen) : Vec3f{0, 0, -1};
            }
        }
        if (is_hidden(corners, sight)) continue;
        for (std::size_t row = 0; row + 1 < side; ++row) {
            for (std::size_t at = row * side; at + 1 < (row + 1) * side; ++at) {
                const Vec3f first = corners[at];
                const Vec3f last = corners[at + side + 1];
                if (std::min({first.z, last.z, corners[at + 1].z, corners[at + side].z}) < 0) continue;
                draw_triangle(first, last, corners[at + 1], owner, sight);
                draw_triangle(first, corners[at + side], last, owner, sight);
            }
        }
    }
}

}  // namespace terrella
