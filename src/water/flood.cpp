#include "water/flood.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <span>

#include "base/numbers.h"
#include "base/parallel.h"
#include "water/forest.h"

namespace terrella {
namespace {

/// Lands are told apart by blocks of this many consecutive cells, which on a grid make a square.
constexpr Cell block_cells = 16;
/// Small lands share a flood, since each has a queue to set up.
constexpr std::size_t most_floods = 8;

/// Ground is still told apart by its height this far below the lowest shore.
constexpr float hollow_m = 100;

constexpr Cell no_cell = std::numeric_limits<Cell>::max();

/// Cells by height, lowest first, to one part in 4096 of their height above `floor_m`.
class HeightQueue {
public:
    /// `next` has room for each cell, and may be shared by queues that hold different ones.
    HeightQueue(std::span<Cell> next, float floor_m) : next_(next), floor_m_(floor_m) {}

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
    std::span<Cell> next_;
    std::size_t word_ = 0;
    float floor_m_;
};

enum State : std::uint8_t { waiting, reached, shore };

/// Some blocks' shores, and the pairs of blocks that water may pass between.
struct Coast {
    std::vector<Cell> shores;
    std::vector<std::pair<Cell, Cell>> joins;
    float lowest_m = HUGE_VALF;
};

void survey(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet, Cell cell,
            std::vector<State>& state, Coast& coast) {
    state[cell] = is_outlet[cell] != 0 ? reached : waiting;
    if (is_outlet[cell] != 0) return;
    bool is_shore = false;
    for (const Cell neighbour : mesh.neighbours[cell]) {
        is_shore |= is_outlet[neighbour] != 0;
        const std::pair join{cell / block_cells, neighbour / block_cells};
        if (join.first != join.second && (coast.joins.empty() || coast.joins.back() != join))
            coast.joins.push_back(join);
    }
    if (!is_shore) return;
    state[cell] = shore;
    coast.shores.push_back(cell);
    coast.lowest_m = std::min(coast.lowest_m, height_m[cell]);
}

/// The shores of each flood. No two floods touch the same cell, and the longest coast is in the first.
std::vector<std::vector<Cell>> shores_by_flood(std::span<const Coast> coasts, std::size_t cell_count) {
    std::vector<Cell> parent(divide_up(cell_count, block_cells));
    std::iota(parent.begin(), parent.end(), 0);
    for (const Coast& coast : coasts) {
        for (const auto& [first, second] : coast.joins)
            parent[root_in(parent, first)] = root_in(parent, second);
    }
    std::map<Cell, std::vector<Cell>> by_land;
    for (const Coast& coast : coasts) {
        for (const Cell cell : coast.shores) by_land[root_in(parent, cell / block_cells)].push_back(cell);
    }
    std::vector<std::vector<Cell>> floods;
    floods.reserve(by_land.size());
    for (auto& [root, shores] : by_land) floods.push_back(std::move(shores));
    std::ranges::stable_sort(floods, std::greater(), &std::vector<Cell>::size);
    for (; floods.size() > most_floods; floods.pop_back())
        std::ranges::copy(floods.back(), std::back_inserter(floods[most_floods - 1]));
    return floods;
}

std::vector<Cell> rise(const Mesh& mesh, const Field& height_m, HeightQueue& queue,
                       std::vector<State>& state) {
    std::vector<Cell> order;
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

}  // namespace

std::vector<Cell> flood(const Mesh& mesh, const Field& height_m, const std::vector<std::uint8_t>& is_outlet) {
    constexpr std::size_t run = 4096;
    std::vector<State> state(mesh.size());
    std::vector<Coast> coasts(divide_up(mesh.size(), run));
    parallel_runs(mesh.size(), run, [&](std::size_t begin, std::size_t end) {
        for (auto cell = static_cast<Cell>(begin); cell < end; ++cell)
            survey(mesh, height_m, is_outlet, cell, state, coasts[begin / run]);
    });
    const float floor_m = std::ranges::min(coasts, {}, &Coast::lowest_m).lowest_m - hollow_m;

    std::vector<std::vector<Cell>> floods = shores_by_flood(coasts, mesh.size());
    const auto links = std::make_unique_for_overwrite<Cell[]>(mesh.size());
    parallel_runs(floods.size(), 1, [&](std::size_t index, std::size_t) {
        HeightQueue queue({links.get(), mesh.size()}, floor_m);
        for (const Cell cell : floods[index]) queue.push(cell, height_m[cell]);
        floods[index] = rise(mesh, height_m, queue, state);
    });
    std::vector<Cell> order;
    for (const std::vector<Cell>& part : floods) order.insert(order.end(), part.begin(), part.end());
    return order;
}

}  // namespace terrella
