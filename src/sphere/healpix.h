// HEALPix (Górski et al. 2005): twelve faces, each cut into nside × nside cells of equal area and
// numbered in NESTED order. On a face, x runs from the south corner to the east one and y from the
// south corner to the west one. nside is a power of two, up to 2^29.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sphere/geometry.h"

namespace terrella::healpix {

inline constexpr int face_count = 12;

using Index = std::int64_t;

struct FaceCell {
    int face = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// A place on a face; x and y run from 0 to 1.
struct FacePoint {
    int face = 0;
    double x = 0;
    double y = 0;
};

/// Steps in x and y to a cell's neighbours, going round it: SW, W, NW, N, NE, E, SE, S.
inline constexpr std::array<std::array<int, 2>, 8> neighbour_steps{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

constexpr Index cell_count(std::int64_t nside) {
    return face_count * nside * nside;
}

/// Puts a zero bit before each bit of `value`.
constexpr std::int64_t interleave_zeros(std::int64_t value) {
    value = (value | value << 16) & 0x0000ffff0000ffff;
    value = (value | value << 8) & 0x00ff00ff00ff00ff;
    value = (value | value << 4) & 0x0f0f0f0f0f0f0f0f;
    value = (value | value << 2) & 0x3333333333333333;
    return (value | value << 1) & 0x5555555555555555;
}

constexpr Index index_of(FaceCell cell, std::int64_t nside) {
    return cell.face * nside * nside + interleave_zeros(cell.x) + 2 * interleave_zeros(cell.y);
}

FaceCell face_cell_of(Index index, std::int64_t nside);

Vec3 direction_of(FacePoint point);
FacePoint face_point_of(Vec3 direction);

Vec3 centre_of(Index index, std::int64_t nside);
Index index_holding(FacePoint point, std::int64_t nside);
Index index_at(Vec3 direction, std::int64_t nside);

/// The true name of a cell whose x or y is up to nside beyond its face. There is none past the eight
/// corners where only three faces meet.
std::optional<FaceCell> wrapped(FaceCell cell, std::int64_t nside);

/// In the order of `neighbour_steps`; -1 where there is none.
std::array<Index, 8> neighbours_of(Index index, std::int64_t nside);

}  // namespace terrella::healpix
