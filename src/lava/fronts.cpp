#include "lava/fronts.h"
#include "lava/tune.h"

#include <set>

#include "lava/channels.h"
#include "lava/crust.h"

namespace terrella {
namespace {

/// The lattice's lava round a place.
struct Surroundings {
    float ground_m = 0;
    /// The mean of the lava alone, without the bare ground beside it.
    float body_m = 0;
    /// 1 inside a flow, about 1/2 at its edge and 0 beyond.
    float cover = 0;
    float highest_m = -HUGE_VALF;
};

Surroundings surroundings_of(const SpreadLava& spread, EastNorth place) {
    Surroundings round;
    float sum_m = 0, squares_m2 = 0;
    const auto weights = spread.lattice.spline_at(place);
    const float datum_m = spread.at(weights[0].node).ground_m;
    for (const auto& [node, weight] : weights) {
        const SpreadNode lava = spread.at(node);
        round.ground_m += weight * (lava.ground_m - datum_m);
        sum_m += weight * lava.thickness_m;
        squares_m2 += weight * square(lava.thickness_m);
        if (lava.thickness_m > 0) round.highest_m = std::max(round.highest_m, lava.ground_m + lava.thickness_m);
    }
    if (squares_m2 <= 0) return {};
    round.ground_m += datum_m;
    round.body_m = squares_m2 / sum_m;
    round.cover = sum_m / round.body_m;
    return round;
}

/// 0 at the middle of a toe, and about 1 in the clefts between toes.
float cleft_at(const Lattice& toes, Key key, EastNorth place) {
    double nearest = 1;
    for (const auto& [node, weight] : toes.triangle_at(place)) {
        const Key toe = key[to_size(node.along)][to_size(node.across)];
        const EastNorth shift{toe[0].between(-0.3F, 0.3F), toe[1].between(-0.3F, 0.3F)};
        const EastNorth offset = (toes.place_of(node) - place) * (1 / toes.spacing_m) + shift;
        nearest = std::min(nearest, dot(offset, offset) * toe[2].between(1.8F, 4));
    }
    return to_float(nearest);
}

class UnitPainter {
public:
    UnitPainter(const SpreadLava& spread, const LavaUnit& unit, const LavaBed& bed, const CrustStyle& style)
        : spread_(spread),
          bed_(bed),
          crust_(style, unit, spread, bed.grid().cell_m),
          channels_(style.relief > 0 ? channels_of(spread, unit, bed.grid().cell_m) : Channels{}),
          toes_{spread.lattice.origin, spread.lattice.heading,
                std::max(T(TOE,3.5) * spread.lattice.spacing_m, 5 * bed.grid().cell_m)},
          toe_depth_(to_float(T(TD,0.7) * std::min(unit.lobing, 1.0))),
          samples_(to_int(std::ceil(bed.grid().cell_m / spread.lattice.spacing_m * 1.5))),
          key_(unit.key["toes"]) {}

    void paint(LavaBlock& block) const {
        const PlaneGrid& grid = bed_.grid();
        const EastNorth middle = grid.centre_of(block.left + LavaBlock::cells / 2, block.top + LavaBlock::cells / 2);
        Channels near;
        std::ranges::copy_if(channels_, std::back_inserter(near), [&](const ChannelReach& reach) {
            return length(reach.from - middle) < 0.75 * LavaBlock::cells * grid.cell_m + length(reach.to - reach.from) + reach.reach_m();
        });
        block.thickness_m.resize(square(to_size(LavaBlock::cells)));
        for (int y = 0; y < std::min(LavaBlock::cells, grid.rows - block.top); ++y) {
            for (int x = 0; x < std::min(LavaBlock::cells, grid.columns - block.left); ++x)
                block.thickness_m[to_size(y * LavaBlock::cells + x)] = cell_thickness_m(block.left + x, block.top + y, near);
        }
    }

private:
    using Channels = std::vector<ChannelReach>;

    [[nodiscard]] float cell_thickness_m(int column, int row, const Channels& near) const {
        if (bed_.is_obstacle(column, row)) return 0;
        const EastNorth centre = bed_.grid().centre_of(column, row);
        if (samples_ == 1) return thickness_m(centre, bed_.ground_m(column, row) + bed_.lava_m(column, row), near);
        float sum_m = 0;
        for (int y = 0; y < samples_; ++y) {
            for (int x = 0; x < samples_; ++x) {
                const EastNorth share{(x + 0.5) / samples_ - 0.5, (y + 0.5) / samples_ - 0.5};
                const EastNorth place = centre + share * bed_.grid().cell_m;
                sum_m += thickness_m(place, to_float(bed_.height_m(place)), near);
            }
        }
        return sum_m / to_float(square(samples_));
    }

    [[nodiscard]] float thickness_m(EastNorth place, float bed_m, const Channels& near) const {
        const Surroundings round = surroundings_of(spread_, place);
        if (round.cover < 0.1F) return 0;
        const float edge = 0.4F + toe_depth_ * (cleft_at(toes_, key_, place) - 0.4F);
        if (round.cover <= edge) return 0;
        // A plastic front rises as the root of the distance from its foot.
        const float inward = std::min((round.cover - edge) / (1 - edge), 1.0F);
        const float front = inward / std::sqrt(inward + 0.15F * (1 - inward));
        const float smooth_m = round.body_m * front;
        // Lava buries what is too small for the lattice, and stands no higher than the lava that fed it.
        const float buried_m = std::min((round.ground_m - bed_m) * front, smooth_m);
        const float level_m = std::min(smooth_m + buried_m, round.highest_m - bed_m);
        if (level_m <= 0) return 0;
        const float room_m = 0.8F * std::min(level_m, smooth_m);
        const float relief_m = crust_.relief_m(place) + channel_relief_m(near, place) * inward;
        return level_m + relief_m * room_m / std::sqrt(square(room_m) + square(relief_m));
    }

    const SpreadLava& spread_;
    const LavaBed& bed_;
    Crust crust_;
    Channels channels_;
    Lattice toes_;
    float toe_depth_;
    /// Along each side of a cell.
    int samples_;
    Key key_;
};

std::vector<LavaBlock> blocks_under(const SpreadLava& spread, const PlaneGrid& grid) {
    const double reach = 1.6 * spread.lattice.spacing_m / grid.cell_m + 1;
    const auto block_of = [](double cell, int count) {
        return to_int(std::clamp(cell, 0.0, count - 1.0)) / LavaBlock::cells;
    };
    std::set<std::pair<int, int>> found;
    for (const LatticeNode node : spread.covered) {
        const EastNorth place = spread.lattice.place_of(node);
        const double column = grid.column_at(place), row = grid.row_at(place);
        for (int y = block_of(row - reach, grid.rows); y <= block_of(row + reach, grid.rows); ++y) {
            for (int x = block_of(column - reach, grid.columns); x <= block_of(column + reach, grid.columns); ++x)
                found.emplace(y, x);
        }
    }
    std::vector<LavaBlock> blocks;
    blocks.reserve(found.size());
    for (const auto& [y, x] : found) blocks.push_back({x * LavaBlock::cells, y * LavaBlock::cells, {}});
    return blocks;
}

}  // namespace

std::vector<LavaBlock> draw_unit(const SpreadLava& spread, const LavaUnit& unit, const LavaBed& bed, const CrustStyle& style) {
    const UnitPainter painter(spread, unit, bed, style);
    std::vector<LavaBlock> blocks = blocks_under(spread, bed.grid());
    parallel_runs(blocks.size(), 1, [&](std::size_t index, std::size_t) { painter.paint(blocks[index]); });
    return blocks;
}

}  // namespace terrella
