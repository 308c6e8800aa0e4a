#include "settlements/tracks.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// The signed areas of the triangles from `apex` to each side (Van Oosterom and Strackee 1983). They sum to
/// the area on the ring's left, less the whole sphere if the point opposite the apex is there.
double fan_area(const Track& ring, Vec3 apex) {
    double sum = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const Vec3 a = ring[i - 1] + apex;
        const Vec3 b = ring[i] + apex;
        sum += 2 * std::atan2(dot(apex, cross(a, b - a)), dot(a, b));
    }
    return sum;
}

bool smaller_side_holds(const Track& ring, Vec3 point) {
    return std::abs(fan_area(ring, point * -1)) > 2 * pi;
}

}  // namespace

double angle_rad_between(Vec3 a, Vec3 b) {
    return std::atan2(length(cross(a, b)), dot(a, b));
}

Vec3 along_arc(Vec3 from, Vec3 to, double share) {
    const Vec3 onward = cross(cross(from, to), from);
    const Vec3 heading = length(onward) > 1e-12 ? normalized(onward) : Compass(from).north;
    const double angle_rad = share * angle_rad_between(from, to);
    return from * std::cos(angle_rad) + heading * std::sin(angle_rad);
}

bool encloses(std::span<const Track> rings, Vec3 point) {
    const auto holds = [&](const Track& ring) { return smaller_side_holds(ring, point); };
    return std::ranges::count_if(rings, holds) % 2 == 1;
}

std::vector<Track> oriented(std::vector<Track> rings) {
    std::vector<Cap> bounds;
    for (Track& ring : rings) {
        if (ring.front() != ring.back()) ring.push_back(ring.front());
        Cap& cap = bounds.emplace_back(Cap{ring.front(), 0});
        for (const Vec3 point : ring) cap.radius = std::max(cap.radius, length(point - cap.centre));
        // Only a cap of less than a hemisphere holds the arcs between its points.
        if (cap.radius > 1.4) cap.radius = 2;
    }
    for (std::size_t i = 0; i < rings.size(); ++i) {
        Track& ring = rings[i];
        // Rings may touch at their corners, so the middle of a side stands for the ring.
        const Vec3 probe = along_arc(ring[0], ring[1], 0.5);
        bool is_hole = false;
        for (std::size_t other = 0; other < rings.size(); ++other)
            is_hole ^= other != i && bounds[other].holds(probe) && smaller_side_holds(rings[other], probe);
        const bool is_anticlockwise =
            std::remainder(fan_area(ring, along_arc(ring[0], ring[1], 0.37)), 4 * pi) > 0;
        if (is_anticlockwise == is_hole) std::ranges::reverse(ring);
    }
    return rings;
}

}  // namespace terrella
