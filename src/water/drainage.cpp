#include "water/drainage.h"

#include <bit>
#include <limits>
#include <span>

#include "base/numbers.h"
#include "base/parallel.h"

namespace terrella {
namespace {

constexpr Cell no_cell = std::numeric_limits<Cell>::max();

/// Cells by height, lowest first, to one part in 4096 of their height above `floor_m`.
class HeightQueue {
public:
    HeightQueue(std::size_t cell_count, float floor_m) : next_(cell_count), floor_m_(floor_m) {}

    void push(Cell cell, float height_m) {
        // The bits of a positive float rise with its value, and the top ones make a bucket number.
        const float above = std::clamp(height_m - floor_m_ + 1, 1.0F, 65535.0F);
        const std::size_t bucket =
            (std::bit_cast<std::uint32_t>(above) - std::bit_cast<std::uint32_t>(1.0F)) >> 11;
        next_[cell] = heads_[bucket];
        heads_[bucket] = cell;
        filled_[bucket / 64] |= std::uint64_t{1} << bucket % 64;
        word_ = std::min(word_, bucket / 64);
    }

    /// `no_cell` once it is empty.
    Cell pop() {
        while (word_ < filled_.size() && filled_[word_] == 0) ++word_;
        if (word_ == filled_.size()) return no_cell;
        const std::size_t bucket = word_ * 64 + to_size(std::countr_zero(filled_[word_]));
        const Cell cell = heads_[bucket];
        heads_[bucket] = next_[cell];
        if (next_[cell] == no_cell) filled_[word_] &= filled_[word_] - 1;
        return cell;
    }

    /// The cell that `pop` is likely to give after this one, if any.
    [[nodiscard]] Cell after(Cell cell) const { return next_[cell]; }

private:
    static constexpr std::size_t bucket_count = 1 << 16;

    std::vector<Cell> heads_ = std::vector<Cell>(bucket_count, no_cell);
    std::vector<std::uint64_t> filled_ = std::vector<std::uint64_t>(bucket_count / 64);
    std::vector<Cell> next_;
    std::size_t word_ = 0;
    float floor_m_;
};

std::vector<Cell> flood(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet) {
    enum State : std::uint8_t { waiting, reached, shore };
    std::vector<State> state(mesh.size());
    parallel_each(mesh.size(), [&](std::size_t cell) {
        const auto drains = [&](Cell neighbour) { return is_outlet[neighbour] != 0; };
        const auto& ring = mesh.neighbours[cell];
        state[cell] = is_outlet[cell] != 0                            ? reached
                      : std::any_of(ring.begin(), ring.end(), drains) ? shore
                                                                      : waiting;
    });
    std::vector<Cell> order;
    float floor_m = HUGE_VALF;
    for (Cell cell = 0; cell < mesh.size(); ++cell) {
        if (state[cell] != shore) continue;
        order.push_back(cell);
        floor_m = std::min(floor_m, height_m[cell]);
    }
    HeightQueue queue(mesh.size(), floor_m - 100);
    for (const Cell cell : order) queue.push(cell, height_m[cell]);

    order.clear();
    order.reserve(mesh.size());
    for (Cell cell = queue.pop(); cell != no_cell; cell = queue.pop()) {
        order.push_back(cell);
        if (const Cell next = queue.after(cell); next != no_cell) {
            __builtin_prefetch(&mesh.neighbours[next]);
            __builtin_prefetch(&height_m[next]);
            __builtin_prefetch(&state[next]);
        }
        // Listed without a branch, which would be mispredicted half the time.
        std::array<Cell, 9> found{};
        std::size_t count = 0;
        for (const Cell neighbour : mesh.neighbours[cell]) {
            found[count] = neighbour;
            count += state[neighbour] == waiting ? 1 : 0;
            state[neighbour] = reached;
        }
        for (const Cell neighbour : std::span(found).first(count)) {
            queue.push(neighbour, height_m[neighbour]);
            __builtin_prefetch(&mesh.neighbours[neighbour]);
        }
    }
    return order;
}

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
