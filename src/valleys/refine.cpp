#include "valleys/refine.h"

#include <bit>
#include <numeric>

#include "base/numbers.h"
#include "valleys/hillsides.h"

namespace terrella {
namespace {

/// A spring is at least this many cells from any older stream.
constexpr float least_room = 0.55F;
constexpr float steepest_stream = 0.62F;
constexpr float gentlest_stream = 1e-4F;

/// One place in each cell within `margin` of a tract, in order of face, row and column.
std::vector<Vec3> scattered_places(const Scale& scale, cube::Square tract, float margin) {
    const cube::Region region(tract);
    const double margin_rad = margin * scale.cell_rad;
    std::vector<Vec3> places;
    for (const cube::Block& block : cube::blocks_round(tract, margin_rad, scale.cells)) {
        const Key face_key = scale.key["springs"][to_size(block.first.face)];
        for (int y = block.first.y; y <= block.last.y; ++y) {
            for (int x = block.first.x; x <= block.last.x; ++x) {
                const std::uint32_t luck = face_key[to_size(y) << 32 | to_size(x)].bits32();
                const auto share = [&](int step, std::uint32_t bits) {
                    return (step + 0.1 + bits * (0.8 / 0xFFFF)) / scale.cells;
                };
                const Vec3 place =
                    cube::direction_of(block.first.face, share(x, luck >> 16), share(y, luck & 0xFFFF));
                if (region.is_within(margin_rad, place)) places.push_back(scale.snapped(place));
            }
        }
    }
    return places;
}

/// Sets `ranks` to where each place is in the result.
Plotted plotted_in(const ReachIndex& index, std::span<const Vec3> places, std::vector<std::size_t>& ranks) {
    std::vector<std::size_t> next(index.plot_count() + 1);
    for (const Vec3 place : places) ++next[ranks.emplace_back(index.plot_at(place)) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    Plotted plotted{Points(places.size()), {}};
    for (std::size_t plot = 0; plot < index.plot_count(); ++plot) {
        if (next[plot] < next[plot + 1]) plotted.runs.push_back({plot, next[plot], next[plot + 1]});
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        ranks[i] = next[ranks[i]]++;
        plotted.offsets.set(ranks[i], (places[i] - index.origin()).as<float>());
    }
    return plotted;
}

/// From a spring, whose bed is the ground's height, to the start of `joined`.
Reach tributary_of(const Reach& joined, Node spring, const Scale& scale, float sea_level_m) {
    const Node& mouth = joined.from;
    const Luck luck(key_of(spring.place, scale.key));
    const Vec3f step = (mouth.place - spring.place).as<float>();
    const float length_m = length(step) * (scale.cell_m / scale.cell_rad);

    const float water_m = std::max(joined.lake_m, sea_level_m);
    if (spring.bed_m < water_m && mouth.bed_m < water_m) {
        // Waves and silt smooth a drowned valley.
        spring.relief_m *= 0.62F;
    } else {
        const float fall_m = (spring.bed_m - mouth.bed_m) * (0.93F + 0.07F * luck(0));
        spring.bed_m = mouth.bed_m + std::clamp(fall_m, gentlest_stream * length_m,
                                                std::max({0.72F * scale.slope_for(spring.relief_m) * length_m,
                                                          std::min(0.8F * fall_m, steepest_stream * length_m),
                                                          gentlest_stream * length_m}));
        spring.relief_m *= 1 + 0.14F * luck(1);
    }
    spring.runoff_m3_s_km2 = mouth.runoff_m3_s_km2;

    Reach reach{spring, mouth};
    reach.is_spring = true;
    reach.lake_m = joined.lake_m;
    reach.glaciation = joined.glaciation;
    reach.drained_km2 = std::min(1.5e-6F * square(scale.cell_m) * (1 + 0.4F * luck(2)),
                                 0.7F * joined.drained_km2 + 2e-7F * square(scale.cell_m));
    reach.discharge_m3_s = std::min(reach.drained_km2 * mouth.runoff_m3_s_km2, 0.9F * joined.discharge_m3_s);
    reach.from.floor_m = std::max(reach.own_floor_m(spring.relief_m), mouth.floor_m - 0.85F * length_m);

    // It turns downstream as it joins.
    const Vec3f onward = (joined.to.place - mouth.place).as<float>();
    const float turn =
        dot(cross(step, onward), mouth.place.as<float>()) / (length(step) * length(onward) + 1e-30F);
    reach.leaving = 0.5F * luck(3) - 0.25F * turn;
    reach.arriving = 0.3F * turn;
    return reach;
}

struct Spring {
    Node node;
    /// The number of the older reach at whose start its water arrives.
    std::size_t outfall;
    Vec3f to_outfall;
};

/// A tributary for each spring, in the same order. One that lies behind another joins that, and not their
/// outfall.
std::vector<Reach> tributaries_of(std::span<const Spring> springs, std::span<const Reach> older,
                                  const Scale& scale, float sea_level_m) {
    // Outfall, distance and number, from the highest bits down.
    std::vector<std::uint64_t> order(springs.size());
    for (std::size_t i = 0; i < springs.size(); ++i) {
        order[i] =
            springs[i].outfall << 48 |
            std::uint64_t{std::bit_cast<std::uint32_t>(dot(springs[i].to_outfall, springs[i].to_outfall))}
                << 16 |
            i;
    }
    std::ranges::sort(order);
    for (std::uint64_t& number : order) number &= 0xFFFF;
    std::vector<Reach> tributaries(springs.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const Spring& spring = springs[order[rank]];
        const Reach* joined = &older[spring.outfall];
        for (std::size_t nearer = rank; nearer-- > 0 && springs[order[nearer]].outfall == spring.outfall;) {
            if (dot(normalized(spring.to_outfall), normalized(springs[order[nearer]].to_outfall)) < 0.74F)
                continue;
            joined = &tributaries[order[nearer]];
            tributaries[order[nearer]].is_spring = false;
            break;
        }
        tributaries[order[rank]] = tributary_of(*joined, spring.node, scale, sea_level_m);
    }
    return tributaries;
}

}  // namespace

bool comes_near(const Reach& reach, const cube::Region& region, const Scale& scale, float margin) {
    const Vec3 step = reach.to.place - reach.from.place;
    const float own_rad = std::sqrt(to_float(dot(step, step))) * reach.girth();
    return region.is_within(own_rad + scale.cell_rad * (margin + reach.width_m() / scale.cell_m),
                            reach.from.place + step * 0.5);
}

std::vector<Reach> refined(std::span<const Reach> coarser, const Scale& scale, cube::Square tract,
                           float margin, float sea_level_m) {
    const cube::Region region(tract);
    const float spring_margin = margin + Scale::longest_tributary;
    const float needed = spring_margin + Scale::longest_tributary;
    std::vector<Reach> older;
    older.reserve(coarser.size() + 64);
    for (const Reach& reach : coarser) {
        if (!comes_near(reach, region, scale, needed + 0.3F)) continue;
        if (reach.from.place == reach.to.place) {
            older.push_back(reach);
        } else {
            for (const Reach& half : halves_of(reach, scale, Freedom::valley)) older.push_back(half);
        }
    }
    if (older.empty()) return older;

    // A plot of this size holds a vector or two of places.
    constexpr int plot_cells = 4;
    const ReachIndex::Plots plots{Scale::tract_cells / plot_cells,
                                  to_int(spring_margin * 1.3F) / plot_cells + 1};
    // The ground so far is that of the level above, whose cells are twice as wide.
    Scale so_far = scale;
    so_far.rise = scale.coarser_rise / 2;
    const ReachIndex index(older, so_far, tract, {Scale::longest_tributary, 0}, plots);
    const std::vector<Vec3> places = scattered_places(scale, tract, spring_margin);
    std::vector<std::size_t> ranks;
    ranks.reserve(places.size());
    const Plotted plotted = plotted_in(index, places, ranks);

    Hillsides ground;
    hang_hillsides(index, scale, Scale::longest_tributary, plotted, false, ground);
    std::vector<float> outfalls(places.size());
    find_outfalls(index, scale, plotted, ground, outfalls);

    std::vector<Spring> springs;
    springs.reserve(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::size_t at = ranks[i];
        if (ground.from_stream[at] < least_room || outfalls[at] < 0 || !std::isfinite(ground.height_m[at]))
            continue;
        const std::size_t outfall = to_size(outfalls[at]);
        springs.push_back({{places[i], ground.height_m[at], ground.relief_m[at]},
                           outfall,
                           (older[outfall].from.place - places[i]).as<float>()});
    }
    std::vector<Reach> reaches;
    reaches.reserve(older.size() + springs.size());
    const auto is_near = [&](const Reach& reach) { return comes_near(reach, region, scale, margin); };
    std::ranges::copy_if(older, std::back_inserter(reaches), is_near);
    std::ranges::copy_if(tributaries_of(springs, older, scale, sea_level_m), std::back_inserter(reaches),
                         is_near);
    return reaches;
}

}  // namespace terrella
