// The sphere as a cube: the direction of (u, v) on a face is that of the point (1, u, v) in its frame.
#pragma once

#include "sphere/geometry.h"

namespace terrella {

inline constexpr std::size_t cube_faces = 6;

/// In the frame whose x axis runs through the middle of `face`.
constexpr Vec3 to_face(std::size_t face, Vec3 p) {
    const double sign = face < 3 ? 1 : -1;
    if (face % 3 == 0) return {sign * p.x, p.y, p.z};
    return face % 3 == 1 ? Vec3{sign * p.y, p.z, p.x} : Vec3{sign * p.z, p.x, p.y};
}

inline Vec3 direction_on_face(std::size_t face, double u, double v) {
    const double sign = face < 3 ? 1 : -1;
    if (face % 3 == 0) return normalized(Vec3{sign, u, v});
    return normalized(face % 3 == 1 ? Vec3{v, sign, u} : Vec3{u, v, sign});
}

}  // namespace terrella
