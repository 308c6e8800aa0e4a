#pragma once

#include "sphere/cube.h"
#include "valleys/piece.h"

namespace terrella {

/// The reaches of a tract, and which of them matter in each of its plots.
class ReachIndex {
public:
    /// Across a tract. They are numbered row by row.
    static constexpr int tract_plots = Scale::tract_cells / 2;

    ReachIndex(std::span<const Reach> reaches, const Scale& scale, cube::Square tract, Influence influence);
    ReachIndex() = default;

    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] float cell_rad() const { return cell_rad_; }

    /// In the order of their reaches.
    void find_pieces_in(std::size_t plot, std::vector<const Piece*>& found) const;
    [[nodiscard]] bool is_empty() const { return pieces_.empty(); }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// For each of 64 pieces, whether it touches each row of plots and each column.
    struct Touches {
        std::array<std::uint64_t, tract_plots + 1> rows{}, columns{};
    };

    Vec3 origin_;
    float cell_rad_ = 0;
    std::vector<Piece> pieces_;
    std::vector<Touches> touches_;
};

}  // namespace terrella
