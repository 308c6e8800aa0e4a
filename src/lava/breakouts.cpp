#include "lava/breakouts.h"
#include "lava/tune.h"

namespace terrella {

void Breakouts::add(const SpreadLava& spread, const LavaUnit& unit) {
    const Lattice& lattice = spread.lattice;
    const double thickness_m = spread.mean_thickness_m(), room_m = std::sqrt(spread.area_m2());
    const double highest_m = spread.at({}).ground_m - thickness_m;
    for (const LatticeNode node : spread.covered) {
        const SpreadNode lava = spread.at(node);
        if (lava.thickness_m < 0.6 * thickness_m || lava.ground_m > highest_m) continue;
        const EastNorth place = lattice.place_of(node);
        const EastNorth ahead = place + direction_of(lava.passed_m2()) * (4 * lattice.spacing_m);
        if (spread.at(lattice.node_near(ahead)).thickness_m > 0 || bed_.grid().inset_m(ahead) < room_m) continue;
        if (bed_.height_m(ahead) < lava.ground_m && !bed_.has_obstacle_near(ahead, lattice.spacing_m) && !bed_.has_obstacle_near(place, 0))
            fronts_.push_back({place, ahead});
    }
    (void)unit;
}

std::optional<EastNorth> Breakouts::take(Key key) {
    std::erase_if(fronts_, [&](const Front& front) { return bed_.lava_m.bilinear(front.ahead) > 0; });
    if (fronts_.empty()) return {};
    // The pressure in a tube is greatest at its lowest end.
    const auto any = [&](std::uint64_t draw) { return fronts_[key[draw].below(static_cast<std::uint32_t>(fronts_.size()))]; };
    Front lowest = any(0);
    for (std::uint64_t draw = 1; draw < to_size(T(DRAWS,3)); ++draw) {
        if (bed_.height_m(any(draw).ahead) < bed_.height_m(lowest.ahead)) lowest = any(draw);
    }
    return lowest.place;
}

}  // namespace terrella
