#pragma once

#include <span>

#include "sphere/cube.h"
#include "valleys/reach.h"

namespace terrella {

/// A reach as kernels want it: in single precision, from the middle of a tract, and with lengths in cells.
struct Piece {
    Vec3f from, along, left;
    float length = 0, per_length = 0;
    /// It lies t (1 - t) (bow + t · bow_change) to the left, a share t of the way along.
    float bow = 0, bow_change = 0;
    float bed_m = 0, bed_change_m = 0;
    float relief_m = 0, relief_change_m = 0;
    float floor = 0, floor_change = 0;
    /// For each cell: how far it falls, and how far the ground rises to either side.
    float fall_m = 0, side_m = 0;
    /// Young ridges are sharp, where the slopes from two streams meet. Creep rounds the old over this height.
    float rounding_m = 0, per_rounding = 0;
    float lake_m = 0;
    float half_width = 0;
    /// It does nothing further than `influence_rad` from this straight line.
    Vec3f centre, heading;
    float half_length_rad = 0, influence_rad = 0;
};

/// The reaches of a tract, and which of them matter in each of its plots.
class ReachIndex {
public:
    static constexpr int tract_plots = Scale::tract_cells / 2;

    /// How far reaches have any effect: so many cells, and so many of their own widths.
    struct Influence {
        float cells = 0;
        float widths = 0;
    };

    /// How a tract is cut up: `across` plots, and `border` more on every side.
    struct Plots {
        int across = 0;
        int border = 0;
    };

    ReachIndex(std::span<const Reach> reaches, const Scale& scale, cube::Square tract, Influence influence,
               Plots plots = {tract_plots, 0});
    ReachIndex() = default;

    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] std::size_t plot_count() const { return starts_.size() - 1; }
    [[nodiscard]] std::size_t plot_at(Vec3 direction) const;

    /// In the order of their reaches, so that sums over them come out the same in any tract.
    [[nodiscard]] std::span<const std::uint32_t> pieces_in(std::size_t plot) const {
        return std::span(listed_).subspan(starts_[plot], starts_[plot + 1] - starts_[plot]);
    }
    [[nodiscard]] const Piece& piece(std::uint32_t number) const { return pieces_[number]; }
    [[nodiscard]] bool is_empty() const { return listed_.empty(); }
    [[nodiscard]] std::size_t bytes() const;

private:
    /// The plots that a piece may touch, which are none if a first is past its last.
    struct Extent {
        int left, right, low, high;
    };

    [[nodiscard]] int step_of(double tangent, int first) const;
    [[nodiscard]] Extent extent_of(const Piece& piece) const;

    Vec3 origin_;
    /// The first plot, as a square of the face.
    cube::Square corner_;
    int side_ = 0;
    std::vector<Piece> pieces_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::uint32_t> listed_;
};

}  // namespace terrella
