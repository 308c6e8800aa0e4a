#include "valleys/reach_index.h"

#include <bit>
#include <numeric>

#include "base/numbers.h"
#include "valleys/extents.h"

namespace terrella {

ReachIndex::ReachIndex(std::span<const Reach> reaches, const Scale& scale, cube::Square tract,
                       Influence influence)
    : origin_(scale.snapped(tract.centre())),
      cell_rad_(scale.cell_rad),
      // The last level has no finer one to ease the step between a steep side and a gentle one.
      pieces_(pieces_of(reaches, scale, origin_, influence, scale.rise_to_come > 0 ? 0.8F : 0.2F)),
      touches_(divide_up(reaches.size(), 64)) {
    const std::vector<Extent> extents = extents_of(pieces_, scale, origin_, tract.cut_into(tract_plots));
    for (std::size_t i = 0; i < extents.size(); ++i) {
        const auto [left, right, low, high] = extents[i];
        if (left > right || low > high) continue;
        // A bit is flipped where its piece begins and where it ends.
        Touches& touches = touches_[i / 64];
        const std::uint64_t bit = std::uint64_t{1} << i % 64;
        for (const int row : {low, high + 1}) touches.rows[to_size(row)] ^= bit;
        for (const int column : {left, right + 1}) touches.columns[to_size(column)] ^= bit;
    }
    for (Touches& touches : touches_) {
        for (auto* flips : {&touches.rows, &touches.columns})
            std::partial_sum(flips->begin(), flips->end(), flips->begin(), std::bit_xor());
    }
}

void ReachIndex::find_pieces_in(std::size_t plot, std::vector<const Piece*>& found) const {
    found.clear();
    const std::size_t row = plot / tract_plots, column = plot % tract_plots;
    for (std::size_t word = 0; word < touches_.size(); ++word) {
        for (std::uint64_t set = touches_[word].rows[row] & touches_[word].columns[column]; set != 0;
             set &= set - 1) {
            found.push_back(&pieces_[64 * word + to_size(std::countr_zero(set))]);
        }
    }
}

std::size_t ReachIndex::bytes() const {
    return pieces_.capacity() * sizeof(Piece) + touches_.capacity() * sizeof(Touches);
}

}  // namespace terrella
