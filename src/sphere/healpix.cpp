#include "sphere/healpix.h"

#include <bit>

#include "base/numbers.h"

namespace terrella::healpix {
namespace {

// Faces lie in three rows of four.
constexpr int north_row = 0;
constexpr int equator_row = 1;
constexpr int south_row = 2;

constexpr int face_at(int row, int column) {
    return 4 * row + (column & 3);
}

std::int64_t even_bits(std::int64_t value) {
    value &= 0x5555555555555555;
    value = (value | value >> 1) & 0x3333333333333333;
    value = (value | value >> 2) & 0x0f0f0f0f0f0f0f0f;
    value = (value | value >> 4) & 0x00ff00ff00ff00ff;
    value = (value | value >> 8) & 0x0000ffff0000ffff;
    return (value | value >> 16) & 0xffffffff;
}

/// Crosses the one edge that x lies beyond or, failing that, the one that y does.
FaceCell across_edge(FaceCell cell, std::int64_t n) {
    const int row = cell.face / 4;
    const int column = cell.face;
    const auto [face, x, y] = cell;
    // Faces of one polar row meet at a quarter turn; all others share their axes.
    if (x >= n) {
        if (row == north_row) return {face_at(row, column + 1), y, 2 * n - 1 - x};
        return {face_at(row - 1, row == south_row ? column + 1 : column), x - n, y};
    }
    if (x < 0) {
        if (row == south_row) return {face_at(row, column - 1), y, -1 - x};
        return {face_at(row + 1, row == north_row ? column : column - 1), x + n, y};
    }
    if (y >= n) {
        if (row == north_row) return {face_at(row, column - 1), 2 * n - 1 - y, x};
        return {face_at(row - 1, row == south_row ? column : column - 1), x, y - n};
    }
    if (row == south_row) return {face_at(row, column + 1), -1 - y, x};
    return {face_at(row + 1, row == north_row ? column + 1 : column), x, y + n};
}

}  // namespace

FaceCell face_cell_of(Index index, std::int64_t nside) {
    const Index within = index & (nside * nside - 1);
    const int level = std::countr_zero(static_cast<std::uint64_t>(nside));
    return {to_int(index >> (2 * level)), even_bits(within), even_bits(within >> 1)};
}

Vec3 direction_of(FacePoint point) {
    const int row = point.face / 4;
    const double southing = 2 + row - point.x - point.y;  // 0 at the north pole, 4 at the south
    const double from_pole = std::min({southing, 4 - southing, 1.0});
    double z = (2 - southing) * 2 / 3;
    double ring = 0;
    if (from_pole < 1) {
        const double drop = square(from_pole) / 3;
        z = std::copysign(1 - drop, z);
        ring = std::sqrt(drop * (2 - drop));
    } else {
        ring = std::sqrt((1 - z) * (1 + z));
    }
    const double centre_eighths = 2 * (point.face & 3) + (row == equator_row ? 0 : 1);
    const double lon = pi / 4 * (centre_eighths + (from_pole > 0 ? (point.x - point.y) / from_pole : 0));
    return {ring * std::cos(lon), ring * std::sin(lon), z};
}

FacePoint face_point_of(Vec3 direction) {
    const auto [x, y, z] = normalized(direction);
    double quarters = std::atan2(y, x) * (2 / pi);
    if (quarters < 0) quarters += 4;

    if (std::abs(z) <= 2.0 / 3) {
        const double along_x = quarters + 0.5 + 0.75 * z;
        const double against_y = quarters + 0.5 - 0.75 * z;
        const int i = to_int(along_x);
        const int j = to_int(against_y);
        return {face_at(equator_row + j - i, std::min(i, j)), along_x - i, 1 - (against_y - j)};
    }
    const int column = std::min(to_int(quarters), 3);
    const double east = quarters - column;
    // √(3(1 - |z|)), in a form that keeps its digits at the pole.
    const double from_pole = std::sqrt(3 * (x * x + y * y) / (1 + std::abs(z)));
    if (z > 0) return {face_at(north_row, column), 1 - from_pole * (1 - east), 1 - from_pole * east};
    return {face_at(south_row, column), from_pole * east, from_pole * (1 - east)};
}

Vec3 centre_of(Index index, std::int64_t nside) {
    const FaceCell cell = face_cell_of(index, nside);
    const auto fraction = [&](std::int64_t step) { return (to_double(step) + 0.5) / to_double(nside); };
    return direction_of({cell.face, fraction(cell.x), fraction(cell.y)});
}

Index index_at(Vec3 direction, std::int64_t nside) {
    return index_holding(face_point_of(direction), nside);
}

Index index_holding(FacePoint point, std::int64_t nside) {
    const auto step = [&](double fraction) {
        return std::clamp<std::int64_t>(static_cast<std::int64_t>(fraction * to_double(nside)), 0, nside - 1);
    };
    return index_of({point.face, step(point.x), step(point.y)}, nside);
}

std::optional<FaceCell> wrapped(FaceCell cell, std::int64_t nside) {
    const auto beyond = [&](std::int64_t step) { return step < 0 || step >= nside; };
    if (beyond(cell.x) && beyond(cell.y)) {
        const bool north_or_south_corner = (cell.x < 0) == (cell.y < 0);
        if (north_or_south_corner == (cell.face / 4 == equator_row)) return std::nullopt;
    }
    while (beyond(cell.x) || beyond(cell.y)) cell = across_edge(cell, nside);
    return cell;
}

std::array<Index, 8> neighbours_of(Index index, std::int64_t nside) {
    const FaceCell cell = face_cell_of(index, nside);
    std::array<Index, 8> neighbours{};
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
        const auto [dx, dy] = neighbour_steps[i];
        const auto neighbour = wrapped({cell.face, cell.x + dx, cell.y + dy}, nside);
        neighbours[i] = neighbour ? index_of(*neighbour, nside) : -1;
    }
    return neighbours;
}

}  // namespace terrella::healpix
