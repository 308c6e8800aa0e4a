#include "painters/scatter.h"

#include "base/numbers.h"
#include "sphere/cube.h"

namespace terrella {
namespace {

/// The least x of a direction on a face, at its corners.
constexpr double least_depth = 0.577;

struct Span {
    std::int64_t first, last;
};

/// The cells of a face, `across` to a unit, that a cap can touch along one axis.
Span cells_touched(double depth, double aside, double radius, std::int64_t across) {
    if (depth < radius + 0.01) return {-across, across - 1};
    // The two planes through the sphere's centre that touch the cap.
    const double spread = radius * std::sqrt(square(depth) + square(aside) - square(radius));
    const double low = (depth * aside - spread) / (square(depth) - square(radius));
    const double high = (depth * aside + spread) / (square(depth) - square(radius));
    return {std::max(static_cast<std::int64_t>(std::floor(low * to_double(across))), -across),
            std::min(static_cast<std::int64_t>(std::floor(high * to_double(across))), across - 1)};
}

}  // namespace

std::vector<Site> sites_in(Cap cap, double per_steradian, Key key) {
    // A cell holds one site at most. Leaving many empty lets the sites cluster.
    const auto across = static_cast<std::int64_t>(std::ceil(std::sqrt(1.25 * per_steradian)));
    const double cell = 1 / to_double(across);
    const double middle_chance = per_steradian * square(cell);
    std::vector<Site> sites;
    for (int face = 0; face < cube::face_count; ++face) {
        const Vec3 centre = cube::to_face(face, cap.centre);
        if (centre.z + cap.radius < least_depth) continue;
        const Span columns = cells_touched(centre.z, centre.x, cap.radius, across);
        const Span rows = cells_touched(centre.z, centre.y, cap.radius, across);
        for (std::int64_t row = rows.first; row <= rows.last; ++row) {
            const Key of_row = key[to_size(face)][static_cast<std::uint64_t>(row)];
            const double row_part = 1 + square((to_double(row) + 0.5) * cell);
            for (std::int64_t column = columns.first; column <= columns.last; ++column) {
                const Key own = of_row[static_cast<std::uint64_t>(column)];
                // A cell's area falls as the cube of its distance from the cube's centre.
                const double squared = row_part + square((to_double(column) + 0.5) * cell);
                if (square(own.unit() * squared) * squared > square(middle_chance)) continue;
                const Vec3 place =
                    cube::direction_at_tangents(face, (to_double(column) + own[0].unit()) * cell,
                                                (to_double(row) + own[1].unit()) * cell);
                if (cap.holds(place)) sites.push_back({place, own[2]});
            }
        }
    }
    return sites;
}

Vec3 heading_at(Vec3 place, Key key) {
    for (;; key = key[3]) {
        const Vec3 any{key[0].unit() - 0.5, key[1].unit() - 0.5, key[2].unit() - 0.5};
        if (dot(any, any) < 0.25) return normalized(cross(place, any));
    }
}

}  // namespace terrella
