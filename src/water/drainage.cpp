#include "water/drainage.h"

#include <bit>

#include "base/numbers.h"
#include "base/parallel.h"
#include "water/flood.h"

namespace terrella {
namespace {

/// One of the two neighbours on either side of the fall line, among those flooded earlier.
Cell choose_receiver(const Mesh& mesh, const Field& height_m, const std::vector<Cell>& rank, Cell cell,
                     float chance) {
    const auto& ring = mesh.neighbours[cell];
    const auto step_to = [&](std::size_t side) { return mesh.centres[ring[side]] - mesh.centres[cell]; };
    const auto drop_to = [&](std::size_t side) { return height_m[cell] - height_m[ring[side]]; };

    // Each side's number rides in the last bits of its steepness, so that choosing takes no branch.
    std::uint32_t most = 0;
    for (std::uint32_t side = 0; side < 8; ++side) {
        const auto bits = std::bit_cast<std::uint32_t>(drop_to(side) * std::abs(drop_to(side)) /
                                                       (dot(step_to(side), step_to(side)) + 1e-30F));
        const std::uint32_t ordered = bits ^ (0x80000000 | (0 - (bits >> 31)));
        const std::uint32_t is_earlier = 0 - static_cast<std::uint32_t>(rank[ring[side]] < rank[cell]);
        most = std::max(most, ((ordered | 7) - side) & is_earlier);
    }
    const std::size_t steepest = 7 - (most & 7);

    // Write the fall line of the facet as a sum of the two steps, and take each by its share.
    const Vec3f step = step_to(steepest);
    for (const std::size_t side : {(steepest + 1) % 8, (steepest + 7) % 8}) {
        if (rank[ring[side]] >= rank[cell] || drop_to(side) <= 0) continue;
        const Vec3f other = step_to(side);
        const float share = drop_to(steepest) * dot(other, other) - drop_to(side) * dot(step, other);
        const float other_share = drop_to(side) * dot(step, step) - drop_to(steepest) * dot(step, other);
        if (other_share > 0) {
            return chance * (share + other_share) < other_share ? ring[side] : ring[steepest];
        }
    }
    return ring[steepest];
}

/// Where two streams would cross between four cells, both go to the receiver that was flooded first.
Cell uncrossed(const Mesh& mesh, const std::vector<Cell>& receivers, const std::vector<Cell>& rank,
               Cell cell) {
    const auto& ring = mesh.neighbours[cell];
    const Cell own = receivers[cell];
    for (std::size_t corner = 1; corner < 8; corner += 2) {
        if (ring[corner] != own) continue;
        const Cell left = ring[corner - 1], right = ring[(corner + 1) % 8];
        if (receivers[left] == right && rank[right] < rank[own]) return right;
        if (receivers[right] == left && rank[left] < rank[own]) return left;
    }
    return own;
}

}  // namespace

Field Drainage::accumulate(Field amounts) const {
    std::for_each(order.rbegin(), order.rend(), [&](Cell cell) { amounts[receiver[cell]] += amounts[cell]; });
    return amounts;
}

Drainage drain(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet, Key key) {
    Drainage drainage{std::vector<Cell>(mesh.size()), flood(mesh, height_m, is_outlet)};
    std::vector<Cell> rank(mesh.size());
    parallel_each(drainage.order.size(),
                  [&](std::size_t place) { rank[drainage.order[place]] = static_cast<Cell>(place + 1); });
    parallel_each(mesh.size(), [&](std::size_t index) {
        const auto cell = static_cast<Cell>(index);
        drainage.receiver[cell] =
            rank[cell] == 0 ? cell : choose_receiver(mesh, height_m, rank, cell, key[cell].unit());
    });
    parallel_each(mesh.size(), [&, chosen = drainage.receiver](std::size_t cell) {
        if (rank[cell] != 0) drainage.receiver[cell] = uncrossed(mesh, chosen, rank, static_cast<Cell>(cell));
    });
    return drainage;
}

}  // namespace terrella
