#include "contours/crossings.h"

#include <CGAL/box_intersection_d.h>

#include <optional>

#include "base/numbers.h"
#include "contours/arcs.h"

namespace terrella {
namespace {

/// Segments are boxed a few at a time, which leaves far fewer boxes to sort.
constexpr std::size_t run_segments = 8;
constexpr std::size_t most_crossings = 10'000;

struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
};

using Box = CGAL::Box_intersection_d::Box_with_handle_d<double, 3, const Run*>;

struct GiveUp {};

class Search {
public:
    explicit Search(const Contours& contours) : points_(contours.points) {
        directions_.reserve(points_.size());
        for (const ContourPoint& point : points_) directions_.push_back(direction_of(canonical(point.place)));
    }

    [[nodiscard]] CGAL::Bbox_3 bounds_of(Run run) const {
        CGAL::Bbox_3 bounds;
        for (std::size_t point = run.first; point < run.end; ++point) {
            const Vec3 a = directions_[point];
            const Vec3 b = directions_[point + 1];
            // The arc bulges no further than this from its chord.
            const double bulge = squared_distance(a, b) / 4 + side_error;
            bounds += {std::min(a.x, b.x) - bulge, std::min(a.y, b.y) - bulge, std::min(a.z, b.z) - bulge,
                       std::max(a.x, b.x) + bulge, std::max(a.y, b.y) + bulge, std::max(a.z, b.z) + bulge};
        }
        return bounds;
    }

    void compare(Run one, Run other, std::vector<Crossing>& found) const {
        for (std::size_t first = one.first; first < one.end; ++first) {
            const Arc arc = arc_from(first);
            const std::size_t start = one.first == other.first ? first + 1 : other.first;
            double before = arc.side_of(directions_[start]);
            for (std::size_t second = start; second < other.end; ++second) {
                const double after = arc.side_of(directions_[second + 1]);
                if (before * after <= 0 && before != after) {
                    if (const auto place = meeting(first, second, before, after)) {
                        found.push_back({std::min(first, second), std::max(first, second), *place});
                    }
                }
                before = after;
            }
        }
    }

private:
    struct Arc {
        Vec3 normal;
        double error;

        /// Exactly 0 on the great circle.
        [[nodiscard]] double side_of(Vec3 point) const {
            const double side = dot(normal, point);
            return std::abs(side) > error ? side : 0;
        }
    };

    [[nodiscard]] Arc arc_from(std::size_t point) const {
        const Vec3 normal = arc_normal(directions_[point], directions_[point + 1]);
        return {normal, side_error * length(normal)};
    }

    /// Given the sides of the first segment's circle that the second's ends lie on.
    [[nodiscard]] std::optional<LatLon> meeting(std::size_t first, std::size_t second, double before,
                                                double after) const {
        const Vec3 a = directions_[first];
        const Vec3 b = directions_[first + 1];
        const Vec3 c = directions_[second];
        const Vec3 d = directions_[second + 1];
        if (a == c || a == d || b == c || b == d) return {};
        const Arc arc = arc_from(second);
        const double sides = arc.side_of(a) * arc.side_of(b);
        const bool only_touches = sides == 0 || before * after == 0;
        if (sides > 0 || (only_touches && points_[first].height_m == points_[second].height_m)) return {};
        const Vec3 point = c * std::abs(after) + d * std::abs(before);
        if (dot(point, a + b) <= 0) return {};
        return place_of(point);
    }

    std::span<const ContourPoint> points_;
    std::vector<Vec3> directions_;
};

}  // namespace

Crossings find_crossings(const Contours& contours) {
    std::vector<Run> runs;
    for (const ContourLine& line : contours.lines) {
        const std::size_t last = line.first + line.count - 1;
        for (std::size_t first = line.first; first < last; first += run_segments) {
            runs.push_back({first, std::min(first + run_segments, last)});
        }
    }
    const Search search(contours);
    std::vector<Box> boxes;
    boxes.reserve(runs.size());
    for (const Run& run : runs) boxes.emplace_back(search.bounds_of(run), &run);

    Crossings crossings;
    std::size_t comparisons_left = 10'000'000 + 100 * runs.size();
    const auto compare = [&](const Box& one, const Box& other) {
        search.compare(*one.handle(), *other.handle(), crossings.found);
        if (crossings.found.size() > most_crossings || --comparisons_left == 0) throw GiveUp();
    };
    try {
        for (const Box& box : boxes) compare(box, box);
        CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), compare);
    } catch (const GiveUp&) {
        crossings.is_complete = false;
    }
    std::ranges::sort(crossings.found, {},
                      [](const Crossing& one) { return std::pair(one.first, one.second); });
    return crossings;
}

}  // namespace terrella
