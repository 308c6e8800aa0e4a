#include "lava/breakouts.h"

namespace terrella {

void Breakouts::add(const LavaUnit& unit, const SpreadLava& spread) {
    const Lattice& lattice = spread.lattice;
    const double thickness_m = spread.mean_thickness_m(), room_m = 2 * std::sqrt(spread.area_m2());
    head_m_ = std::max(head_m_, to_double(bed_.ground_m.bilinear(lattice.origin)));
    for (const LatticeNode node : spread.covered) {
        const SpreadNode lava = spread.at(node);
        if (lava.thickness_m < 0.6 * thickness_m || lava.ground_m + lava.thickness_m > head_m_) continue;
        const EastNorth place = lattice.place_of(node);
        // The next unit will run on, though over gentler ground than this one did.
        if (!course_.has_room(place, 0.6 * unit.distance_m(place))) continue;
        const EastNorth ahead = place + direction_of(lava.passed_m2()) * (4 * lattice.spacing_m);
        if (spread.at(lattice.node_near(ahead)).thickness_m > 0 || bed_.grid().inset_m(ahead) < room_m)
            continue;
        if (bed_.height_m(ahead) < lava.ground_m + lava.thickness_m / 2 &&
            !bed_.obstacles.is_near(ahead, lattice.spacing_m))
            fronts_.push_back({place, ahead});
    }
}

LavaUnit Breakouts::placed(LavaUnit unit) {
    std::erase_if(fronts_, [&](const Front& front) { return bed_.thickness_m(front.ahead) > 0; });
    unit.breaks_out = unit.breaks_out && !fronts_.empty();
    if (!unit.breaks_out) return unit;
    // The pressure in a tube is greatest at its lowest end.
    std::array<Front, 2> drawn;
    for (std::size_t draw = 0; draw < drawn.size(); ++draw)
        drawn[draw] = fronts_[unit.key["breakout"][draw].below(static_cast<std::uint32_t>(fronts_.size()))];
    unit.sources = {
        std::ranges::min(drawn, {}, [&](const Front& front) { return bed_.height_m(front.ahead); }).place};
    return unit;
}

}  // namespace terrella
