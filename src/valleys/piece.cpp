#include "valleys/piece.h"

#include "base/numbers.h"

namespace terrella {
namespace {

/// In old hills, a stream has cut deeper the more it drains, so that valleys stand out and are seen to join.
/// In a young range all slopes are as steep as they can be.
float incision_of(float drained_cells, float youth, float contrast) {
    const float in_hills = mix(0.7F, mix(0.45F, 3.2F, drained_cells / (drained_cells + 28)), contrast);
    return mix(in_hills, 1.05F, 0.8F * youth);
}

}  // namespace

std::vector<Piece> pieces_of(std::span<const Reach> reaches, const Scale& scale, Vec3 origin,
                             Influence influence, float contrast) {
    const float per_cell = 1 / scale.cell_rad;
    const float per_cell_m = 1 / scale.cell_m;
    // From afar, even a range shows only its great valleys.
    const float shown_youth = contrast < 1 ? smoothstep(9000, 2500, scale.cell_m) : 1;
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
        const float relief_m = (from.relief_m + to.relief_m) / 2;
        const float youth = shown_youth * smoothstep(130, 330, relief_m);
        const float incision = incision_of(reach.drained_km2 * 1e6F * square(per_cell_m), youth, contrast);
        piece.side_m = scale.slope_for(incision * relief_m) * scale.cell_m;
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
        piece.lake_m = reach.lake_m;
        piece.influence =
            1.01F * (piece.length * 0.15F * (std::abs(reach.leaving) + std::abs(reach.arriving)) +
                     influence.cells + 2 * influence.widths * piece.half_width);
    }
    return pieces;
}

}  // namespace terrella
