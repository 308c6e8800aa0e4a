#include "sphere/cube.h"

#include "base/numbers.h"

namespace terrella::cube {
namespace {

/// The steps across a face that a cap meets, which are none if the first is past the last.
std::array<int, 2> steps_met(double sideways, double forward, double radius_rad, int across) {
    const double from_axis = std::hypot(sideways, forward);
    if (radius_rad >= 0.99 * from_axis) return {0, across - 1};
    const double middle = std::atan2(sideways, forward);
    const double half = std::asin(radius_rad / from_axis);
    if (std::abs(middle) - half > pi / 4) return {1, 0};
    return {step_of(std::tan(std::max(middle - half, -1.0)), across),
            step_of(std::tan(std::min(middle + half, 1.0)), across)};
}

}  // namespace

double tangent_of(double share) {
    const double half = std::abs(share - 0.5);
    return std::copysign(
        (warp_slope - std::sqrt(square(warp_slope) - 4 * warp_bend * half)) * (0.5 / warp_bend), share - 0.5);
}

Vec3 direction_of(int face, double x_share, double y_share) {
    return direction_at_tangents(face, tangent_of(x_share), tangent_of(y_share));
}

Vec3 Square::centre() const {
    return direction_of(face, (x + 0.5) / across, (y + 0.5) / across);
}

Block Square::cut_into(int parts) const {
    return {{across * parts, face, y * parts, x * parts},
            {across * parts, face, (y + 1) * parts - 1, (x + 1) * parts - 1}};
}

double Block::greatest_secant() const {
    const auto outermost = [&](int low, int high) {
        return tangent_of(to_double(std::max(first.across - low, high + 1)) / first.across);
    };
    return std::sqrt(1 + square(outermost(first.x, last.x)) + square(outermost(first.y, last.y)));
}

Region::Region(Square square) {
    const auto edge = [&](int step) { return tangent_of(to_double(step) / square.across); };
    outward_ = {Vec3{-1, 0, edge(square.x)},
                {1, 0, -edge(square.x + 1)},
                {0, -1, edge(square.y)},
                {0, 1, -edge(square.y + 1)}};
    for (Vec3& normal : outward_) normal = normalized(from_face(square.face, normal));
}

std::vector<Block> blocks_near(Vec3 centre, double radius_rad, int across) {
    std::vector<Block> blocks;
    for (int face = 0; face < face_count; ++face) {
        const Vec3 own = to_face(face, centre);
        const auto [left, right] = steps_met(own.x, own.z, radius_rad, across);
        const auto [low, high] = steps_met(own.y, own.z, radius_rad, across);
        if (left <= right && low <= high)
            blocks.push_back({{across, face, low, left}, {across, face, high, right}});
    }
    return blocks;
}

std::vector<Block> blocks_round(Square square, double margin_rad, int across) {
    // No square is more than 1.26 times as wide as the mean, nor less than 0.75 times.
    const double mean_rad = std::sqrt(4 * pi / 6);
    std::vector<Block> blocks =
        blocks_near(square.centre(), mean_rad / square.across + 1.8 * margin_rad, across);
    for (Block& block : blocks) {
        if (block.first.face != square.face) continue;
        const double stretch = margin_rad * block.greatest_secant();
        const auto step_beyond = [&](int edge, double outwards) {
            const double tangent = tangent_of(to_double(edge) / square.across);
            return step_of(tangent + outwards * stretch * std::sqrt(1 + tangent * tangent), across);
        };
        block = {{across, square.face, step_beyond(square.y, -1), step_beyond(square.x, -1)},
                 {across, square.face, step_beyond(square.y + 1, 1), step_beyond(square.x + 1, 1)}};
    }
    return blocks;
}

}  // namespace terrella::cube
