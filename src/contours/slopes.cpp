#include "contours/slopes.h"

#include <algorithm>

#include "contours/arcs.h"

namespace terrella {
namespace {

/// Beyond this many, sampling the quad costs less.
constexpr std::size_t most_facets = 48;
constexpr std::size_t most_steps = 256;

/// At least the vector's length, without a square root.
double stretch(Vec3 vector) {
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

/// False only if all of the quad lies beyond one of its edges.
bool may_touch(const Facet& facet, const Quad& quad) {
    return std::ranges::all_of(facet.normals, [&](Vec3 normal) {
        const double reach = std::abs(dot(normal, quad.axes[0])) + std::abs(dot(normal, quad.axes[1])) +
                             2 * quad.doubt * stretch(normal);
        return dot(normal, quad.centre) + reach >= -side_error;
    });
}

/// A facet's height is that of A plus (above·d) / (below·d). Over a distance r from the centre c, its
/// gradient changes by less than 3x of itself, where x = r |below| / (below·c), so long as x is at most a
/// fifth.
bool add_facet(const Facet& facet, const Quad& quad, double radius, Slopes& slopes) {
    const auto [base_m, second_m, third_m] = facet.heights_m;
    slopes.heights.add(
        {base_m + std::min({0.0, second_m, third_m}), base_m + std::max({0.0, second_m, third_m})});
    if (second_m == 0 && third_m == 0) {
        for (HeightRange& rise : slopes.rises) rise.add(0);
        return true;
    }
    const Vec3 above = facet.normals[1] * second_m + facet.normals[2] * third_m;
    const Vec3 below = facet.normals[0] + facet.normals[1] + facet.normals[2];
    const double scale = 1 / dot(below, quad.centre);
    const double bend = radius * stretch(below) * scale;
    if (bend <= 0 || bend > 0.2) return false;
    const Vec3 gradient = (above - below * (dot(above, quad.centre) * scale)) * scale;
    const double doubt_m = length(gradient) * (quad.doubt + 3 * bend * radius);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double rise_m = dot(gradient, quad.axes[axis]);
        slopes.rises[axis].add({rise_m - doubt_m, rise_m + doubt_m});
    }
    return true;
}

}  // namespace

std::optional<Slopes> slopes_of_facets(const Facets& facets, FaceId start, const Quad& quad,
                                       double most_span_m) {
    const std::optional<Facets::Arrival> arrival = facets.walk(quad.centre, start, most_steps);
    if (!arrival || arrival->kind == Facets::Arrival::Kind::beyond_rim) return {};

    const double radius = length(quad.axes[0]) + length(quad.axes[1]) + 2 * quad.doubt;
    std::array<FaceId, most_facets> touched{start};
    Slopes slopes;
    for (std::size_t next = 0, count = 1; next < count; ++next) {
        const Facet& facet = facets[touched[next]];
        if (!facet.has_area() || !add_facet(facet, quad, radius, slopes)) return {};
        if (slopes.rises[0].span_m() + slopes.rises[1].span_m() > most_span_m) return {};
        for (const FaceId other : facet.neighbours) {
            if (other == Facet::none) return {};
            if (std::count(touched.data(), touched.data() + count, other) > 0 ||
                !may_touch(facets[other], quad))
                continue;
            if (count == most_facets) return {};
            touched[count++] = other;
        }
    }
    return slopes;
}

}  // namespace terrella
