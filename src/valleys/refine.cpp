#include "valleys/refine.h"

#include <utility>

#include "base/numbers.h"
#include "valleys/springs.h"

namespace terrella {
namespace {

constexpr float steepest_stream = 0.62F;
constexpr float gentlest_stream = 1e-4F;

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
        spring.relief_m *= 1 + 0.25F * luck(1);
    }
    spring.runoff_m3_s_km2 = mouth.runoff_m3_s_km2;

    Reach reach{spring, mouth};
    reach.is_spring = true;
    reach.lake_m = joined.lake_m;
    reach.glaciation = joined.glaciation;
    reach.drained_km2 = std::min(1.5e-6F * square(scale.cell_m) * (1 + 0.4F * luck(2)),
                                 0.7F * joined.drained_km2 + 2e-7F * square(scale.cell_m));
    reach.discharge_m3_s = std::min(reach.drained_km2 * mouth.runoff_m3_s_km2, 0.9F * joined.discharge_m3_s);
    reach.from.floor_m =
        std::max({reach.own_floor_m(spring.relief_m), mouth.floor_m - 0.85F * length_m, spring.floor_m});

    // It turns downstream as it joins.
    const Vec3f onward = (joined.to.place - mouth.place).as<float>();
    const float turn =
        dot(cross(step, onward), mouth.place.as<float>()) / (length(step) * length(onward) + 1e-30F);
    reach.leaving = 0.5F * luck(3) - 0.25F * turn;
    reach.arriving = 0.3F * turn;
    return reach;
}

/// Appends a tributary for each spring. One that lies behind another joins that, and not their outfall.
void add_tributaries(std::span<const Spring> springs, const Scale& scale, float sea_level_m,
                     std::vector<Reach>& reaches) {
    const std::size_t first = reaches.size();
    // Each outfall's springs, from the nearest, as a list.
    constexpr std::uint32_t none = ~0U;
    struct Link {
        std::uint32_t next;
        float distance;
        Vec3f heading;
    };
    std::vector<std::uint32_t> nearest(first, none);
    std::vector<Link> links(springs.size());
    for (std::uint32_t i = 0; i < springs.size(); ++i) {
        const Vec3f step = (reaches[springs[i].outfall].from.place - springs[i].node.place).as<float>();
        const float distance = length(step);
        std::uint32_t* before = &nearest[springs[i].outfall];
        while (*before != none && links[*before].distance <= distance) before = &links[*before].next;
        links[i] = {std::exchange(*before, i), distance, step * (1 / distance)};
    }
    reaches.resize(first + springs.size());
    for (std::uint32_t head = 0; head < springs.size(); ++head) {
        const Spring& leader = springs[head];
        if (nearest[leader.outfall] != head) continue;
        for (std::uint32_t i = head; i != none; i = links[i].next) {
            std::size_t joined = leader.outfall;
            for (std::uint32_t nearer = head; nearer != i; nearer = links[nearer].next) {
                if (dot(links[i].heading, links[nearer].heading) >= 0.74F) joined = first + nearer;
            }
            if (joined >= first) reaches[joined].is_spring = false;
            reaches[first + i] = tributary_of(reaches[joined], springs[i].node, scale, sea_level_m);
        }
    }
}

}  // namespace

bool comes_near(const Reach& reach, const cube::Region& region, const Scale& scale, float margin) {
    const Vec3 step = reach.to.place - reach.from.place;
    const float beyond_rad =
        to_float(region.distance_to(reach.from.place + step * 0.5)) - scale.cell_rad * margin;
    return beyond_rad < 0 || beyond_rad < std::sqrt(to_float(dot(step, step))) * reach.girth() +
                                              scale.cell_rad * reach.width_m() / scale.cell_m;
}

std::vector<Reach> refined(std::span<const Reach> coarser, const Scale& scale, cube::Square tract,
                           float margin, float sea_level_m) {
    const cube::Region region(tract);
    const float spring_margin = margin + Scale::longest_tributary;
    const float needed = spring_margin + Scale::longest_tributary;
    std::vector<Reach> reaches;
    reaches.reserve(2 * coarser.size());
    for (const Reach& reach : coarser) {
        if (!comes_near(reach, region, scale, needed + 0.3F)) continue;
        if (reach.from.place == reach.to.place) {
            reaches.push_back(reach);
        } else {
            for (const Reach& half : halves_of(reach, scale, Freedom::valley)) reaches.push_back(half);
        }
    }
    if (reaches.empty()) return reaches;
    add_tributaries(springs_near(reaches, scale, tract, spring_margin), scale, sea_level_m, reaches);
    std::erase_if(reaches, [&](const Reach& reach) { return !comes_near(reach, region, scale, margin); });
    return reaches;
}

}  // namespace terrella
