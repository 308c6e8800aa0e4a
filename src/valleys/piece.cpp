#include "valleys/piece.h"

#include "base/numbers.h"

namespace terrella {

std::vector<Piece> pieces_of(std::span<const Reach> reaches, const Scale& scale, Vec3 origin,
                             Influence influence) {
    const float per_cell = 1 / scale.cell_rad;
    const float per_cell_m = 1 / scale.cell_m;
    std::vector<Piece> pieces(reaches.size());
    // Two short loops overlap their turns, where one would wait on its own roots and quotients.
    for (std::size_t i = 0; i < reaches.size(); ++i) {
        const Reach& reach = reaches[i];
        const Node& from = reach.from;
        const Node& to = reach.to;
        Piece& piece = pieces[i];
        const Vec3f up = from.place.as<float>();
        const Vec3f step = (to.place - from.place).as<float>() * per_cell;
        piece.from = (from.place - origin).as<float>();
        piece.length = length(step);
        piece.per_length = 1 / (piece.length + 1e-6F);
        piece.along = piece.length > 0 ? step * (per_cell / piece.length) : Compass(up).east * per_cell;
        piece.left = cross(up, piece.along);
        piece.side_m = scale.slope_for((from.relief_m + to.relief_m) / 2) * scale.cell_m;
        piece.half_width = reach.width_m() * per_cell_m / 2;
    }
    for (std::size_t i = 0; i < reaches.size(); ++i) {
        const Reach& reach = reaches[i];
        const Node& from = reach.from;
        const Node& to = reach.to;
        Piece& piece = pieces[i];
        piece.bow = piece.length * reach.leaving;
        piece.bow_change = -piece.length * (reach.leaving + reach.arriving);
        piece.bed_m = from.bed_m;
        piece.bed_change_m = to.bed_m - from.bed_m;
        piece.relief_m = from.relief_m;
        piece.relief_change_m = to.relief_m - from.relief_m;
        piece.fall_m = std::max(from.bed_m - to.bed_m, 0.0F) * piece.per_length;
        // A torrent lays down no floor.
        const float floor_per_m = per_cell_m * smoothstep(0.32F, 0.06F, piece.fall_m * per_cell_m);
        piece.floor = from.floor_m * floor_per_m;
        piece.floor_change = (std::min(to.floor_m, 1.5F * from.floor_m) - from.floor_m) * floor_per_m;
        const float hillside_m = std::max(piece.side_m, 0.6F * piece.fall_m);
        piece.side_m =
            std::sqrt(std::max(square(hillside_m) - square(piece.fall_m), square(0.55F * hillside_m)));
        piece.rounding_m = hillside_m * mix(0.5F, 0.05F, smoothstep(70, 330, from.relief_m)) + 1e-4F;
        piece.per_rounding = 0.25F / piece.rounding_m;
        piece.lake_m = reach.lake_m;
        piece.influence =
            1.01F * (piece.length * 0.15F * (std::abs(reach.leaving) + std::abs(reach.arriving)) +
                     influence.cells + 2 * influence.widths * piece.half_width);
    }
    return pieces;
}

}  // namespace terrella
