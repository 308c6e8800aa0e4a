#include "lava/fronts.h"

#include <numeric>
#include <set>

#include "lava/channels.h"
#include "lava/crust.h"

namespace terrella {
namespace {

/// The lattice's lava round a place.
struct Surroundings {
    float ground_m = 0;
    /// The mean thickness and surface of the lava alone, without the bare ground beside it.
    float body_m = 0, surface_m = 0;
    float highest_m = -HUGE_VALF;
    /// 1 inside a flow, about 1/2 at its edge and 0 beyond.
    float cover = 0;
    /// The share that is bare because it stands above the lava.
    float wall = 0;
};

Surroundings surroundings_of(const SpreadLava& spread, EastNorth place) {
    const auto weights = spread.lattice.spline_at(place);
    std::array<SpreadNode, weights.size()> nodes;
    std::ranges::transform(weights, nodes.begin(),
                           [&](const WeightedNode& near) { return spread.at(near.node); });
    Surroundings round;
    const float datum_m = nodes[0].ground_m;
    float sum_m = 0, squares_m2 = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const float weight = weights[i].weight, thickness_m = nodes[i].thickness_m;
        round.ground_m += weight * (nodes[i].ground_m - datum_m);
        if (thickness_m == 0) continue;
        sum_m += weight * thickness_m;
        squares_m2 += weight * square(thickness_m);
        round.surface_m += weight * square(thickness_m) * (nodes[i].ground_m - datum_m + thickness_m);
        round.highest_m = std::max(round.highest_m, nodes[i].ground_m + thickness_m);
    }
    if (squares_m2 < 1e-20F) return {};
    round.ground_m += datum_m;
    round.surface_m = datum_m + round.surface_m / squares_m2;
    round.body_m = squares_m2 / sum_m;
    round.cover = sum_m / round.body_m;
    const float per_body = 1 / round.body_m;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        round.wall += weights[i].weight * saturate(1 - nodes[i].thickness_m * per_body) *
                      saturate(2 * (nodes[i].ground_m + nodes[i].thickness_m - round.surface_m) * per_body);
    }
    // On a slope that falls further between nodes than the lava is thick, all ground above it would count.
    round.wall *= smoothstep(2, 1, (round.highest_m - round.surface_m) * per_body);
    return round;
}

/// The share of its full thickness that lava has, where its foot lies at a cover of `edge`. A plastic front
/// rises as the root of the distance from its foot, and rubble makes it blunter.
float front_at(float cover, float edge, float rubble) {
    const float behind = saturate((cover - edge) / (1 - edge));
    const float inward = mix(behind, 1 - square(1 - behind) * (1 - behind), rubble);
    // A foot that was quite vertical would show the steps of the cells.
    return inward / std::sqrt(mix(mix(0.25F, 0.7F, rubble), 1.0F, inward));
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
                std::max(3.5 * spread.lattice.spacing_m, 5 * bed.grid().cell_m)},
          lobing_(to_float(std::min(spread.lobing, 1.0))),
          samples_(to_int(std::ceil(bed.grid().cell_m / spread.lattice.spacing_m * 1.5))),
          key_(unit.key["toes"]) {}

    void paint(LavaBlock& block) const {
        const PlaneGrid& grid = bed_.grid();
        const EastNorth middle =
            grid.centre_of(block.left + LavaBlock::cells / 2, block.top + LavaBlock::cells / 2);
        Channels near;
        std::ranges::copy_if(channels_, std::back_inserter(near), [&](const ChannelReach& reach) {
            return length(reach.from - middle) <
                   0.75 * LavaBlock::cells * grid.cell_m + length(reach.to - reach.from) + reach.reach_m();
        });
        block.thickness_m.resize(square(to_size(LavaBlock::cells)));
        for (int y = 0; y < std::min(LavaBlock::cells, grid.rows - block.top); ++y) {
            for (int x = 0; x < std::min(LavaBlock::cells, grid.columns - block.left); ++x)
                block.thickness_m[to_size(y * LavaBlock::cells + x)] =
                    cell_thickness_m(block.left + x, block.top + y, near);
        }
        block.total_m = std::accumulate(block.thickness_m.begin(), block.thickness_m.end(), 0.0);
    }

private:
    using Channels = std::vector<ChannelReach>;

    [[nodiscard]] float cell_thickness_m(int column, int row, const Channels& near) const {
        if (bed_.obstacles.holds(column, row)) return 0;
        const EastNorth centre = bed_.grid().centre_of(column, row);
        const float bed_m = bed_.ground_m(column, row) + bed_.lava_m(column, row);
        if (samples_ == 1) return thickness_m(centre, bed_m, near);
        float sum_m = 0;
        for (int y = 0; y < samples_; ++y) {
            for (int x = 0; x < samples_; ++x) {
                const EastNorth share{(x + 0.5) / samples_ - 0.5, (y + 0.5) / samples_ - 0.5};
                const EastNorth offset = share * bed_.grid().cell_m;
                // The gentler of the slopes on two sides, so that a cliff does not reach into the next cell.
                const double ahead_m = bed_.height_m(centre + offset) - bed_m,
                             behind_m = bed_m - bed_.height_m(centre - offset);
                const double rise_m = std::clamp(ahead_m, std::min(behind_m, 0.0), std::max(behind_m, 0.0));
                sum_m += thickness_m(centre + offset, bed_m + to_float(rise_m), near);
            }
        }
        return sum_m / to_float(square(samples_));
    }

    [[nodiscard]] float thickness_m(EastNorth place, float bed_m, const Channels& near) const {
        const Surroundings round = surroundings_of(spread_, place);
        if (round.cover == 0) return 0;
        const float edge = 0.4F + 0.6F * lobing_ * (cleft_at(toes_, key_, place) - 0.4F);
        // A front one node wide is already steep if the lava is as thick as that.
        const float rubble = lobing_ * saturate(to_float(spread_.lattice.spacing_m) / round.body_m - 0.7F);
        const float front = front_at(round.cover, edge, rubble), smooth_m = round.body_m * front;
        // Lava buries what is too small for the lattice, and stands no higher than the lava that fed it.
        const float buried_m = std::min((round.ground_m - bed_m) * front, smooth_m);
        const float flowing_m = std::min(smooth_m + buried_m, round.highest_m - bed_m);
        // Against a wall it has no front, and lies level.
        const float ponded_m = std::min(round.surface_m - bed_m, 1.2F * round.body_m) *
                               front_at(round.cover + round.wall, edge, rubble) *
                               smoothstep(0, 0.2F, round.wall);
        const float level_m = std::max(flowing_m, ponded_m);
        if (level_m <= 0) return 0;
        const float room_m = 0.8F * std::min(level_m, round.body_m);
        const float relief_m = crust_.relief_m(place) + channel_relief_m(near, place) * square(front);
        return level_m + relief_m * room_m / std::sqrt(square(room_m) + square(relief_m) + 1e-20F);
    }

    const SpreadLava& spread_;
    const LavaBed& bed_;
    Crust crust_;
    Channels channels_;
    Lattice toes_;
    float lobing_;
    /// Along each side of a cell.
    int samples_;
    Key key_;
};

std::vector<LavaBlock> blocks_under(const SpreadLava& spread, const PlaneGrid& grid) {
    const double reach = 2 * spread.lattice.spacing_m / grid.cell_m + 1;
    const auto block_of = [](double cell, int count) {
        return to_int(std::clamp(cell, 0.0, count - 1.0)) / LavaBlock::cells;
    };
    std::set<std::pair<int, int>> found;
    for (const LatticeNode node : spread.covered) {
        const EastNorth place = spread.lattice.place_of(node);
        const double column = grid.column_at(place), row = grid.row_at(place);
        for (int y = block_of(row - reach, grid.rows); y <= block_of(row + reach, grid.rows); ++y) {
            for (int x = block_of(column - reach, grid.columns); x <= block_of(column + reach, grid.columns);
                 ++x)
                found.emplace(y, x);
        }
    }
    std::vector<LavaBlock> blocks;
    blocks.reserve(found.size());
    for (const auto& [y, x] : found) blocks.push_back({x * LavaBlock::cells, y * LavaBlock::cells, {}});
    return blocks;
}

}  // namespace

std::vector<LavaBlock> draw_unit(const SpreadLava& spread, const LavaUnit& unit, const LavaBed& bed,
                                 const CrustStyle& style) {
    const UnitPainter painter(spread, unit, bed, style);
    std::vector<LavaBlock> blocks = blocks_under(spread, bed.grid());
    parallel_runs(blocks.size(), 1, [&](std::size_t index, std::size_t) { painter.paint(blocks[index]); });
    return blocks;
}

}  // namespace terrella
