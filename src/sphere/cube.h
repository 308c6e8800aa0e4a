// The sphere as the six faces of a cube. Unlike HEALPix's, its cells are nearly square and have great
// circles for edges, and a face's coordinates run on smoothly past its edge.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>

#include "sphere/geometry.h"

namespace terrella::cube {

inline constexpr int face_count = 6;

/// A direction in a face's own axes, with z through its middle.
template <class T>
constexpr Vector3<T> to_face(int face, Vector3<T> v) {
    const T sign = face < 3 ? 1 : -1;
    const int axis = face % 3;
    return axis == 0   ? Vector3<T>{v.y, v.z, sign * v.x}
           : axis == 1 ? Vector3<T>{v.z, v.x, sign * v.y}
                       : Vector3<T>{v.x, v.y, sign * v.z};
}

inline Vec3 from_face(int face, Vec3 v) {
    const double out = face < 3 ? v.z : -v.z;
    const int axis = face % 3;
    return axis == 0 ? Vec3{out, v.x, v.y} : axis == 1 ? Vec3{v.y, out, v.x} : Vec3{v.x, v.y, out};
}

inline Vec3 direction_at_tangents(int face, double x, double y) {
    return normalized(from_face(face, {x, y, 1}));
}

inline int face_of(Vec3 v) {
    const double x = std::abs(v.x), y = std::abs(v.y), z = std::abs(v.z);
    if (x >= y && x >= z) return v.x > 0 ? 0 : 3;
    if (y >= z) return v.y > 0 ? 1 : 4;
    return v.z > 0 ? 2 : 5;
}

inline constexpr double warp_slope = 0.671875;
inline constexpr double warp_bend = warp_slope - 0.5;

/// From 0 to 1 across a face, nearly in step with the angle whose tangent is given.
inline double share_of(double tangent) {
    const double within = std::min(std::abs(tangent), 1.0);
    const double half = within * (warp_slope - warp_bend * within) +
                        (warp_slope - 2 * warp_bend) * (std::abs(tangent) - within);
    return 0.5 + std::copysign(half, tangent);
}

inline int step_of(double tangent, int across) {
    return static_cast<int>(std::min(std::max(share_of(tangent) * across, 0.0), across - 0.5));
}

double tangent_of(double share);

Vec3 direction_of(int face, double x_share, double y_share);

struct Block;

/// One of the squares of a face that is cut into `across` × `across`.
struct Square {
    int across = 1;
    int face = 0;
    int y = 0;
    int x = 0;

    static Square holding(Vec3 direction, int across) {
        const int face = face_of(direction);
        const Vec3 own = to_face(face, direction);
        const double scale = 1 / own.z;
        return {across, face, step_of(own.y * scale, across), step_of(own.x * scale, across)};
    }

    [[nodiscard]] Vec3 centre() const;
    /// Its own squares, `parts` to a side.
    [[nodiscard]] Block cut_into(int parts) const;

    friend auto operator<=>(const Square&, const Square&) = default;
};

/// A square, for asking what lies near it.
class Region {
public:
    explicit Region(Square square);

    /// In radians, and negative inside. It errs low beside the corners.
    [[nodiscard]] double distance_to(Vec3 direction) const {
        return std::max(std::max(dot(direction, outward_[0]), dot(direction, outward_[1])),
                        std::max(dot(direction, outward_[2]), dot(direction, outward_[3])));
    }
    [[nodiscard]] bool is_within(double distance_rad, Vec3 direction) const {
        return distance_to(direction) < distance_rad;
    }

private:
    std::array<Vec3, 4> outward_;
};

/// Squares from `first` to `last`, on one face.
struct Block {
    Square first, last;

    /// Of the angle from the middle of its face. A tangent t changes at most √(1 + t²) times this fast with
    /// distance.
    [[nodiscard]] double greatest_secant() const;
};

/// Blocks, in order of face, that hold every square of a grid within `radius_rad` of `centre`.
std::vector<Block> blocks_near(Vec3 centre, double radius_rad, int across);

/// The same for all within `margin_rad` of a larger square.
std::vector<Block> blocks_round(Square square, double margin_rad, int across);

}  // namespace terrella::cube
