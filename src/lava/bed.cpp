#include "lava/bed.h"

namespace terrella {

double LavaBed::thickness_m(EastNorth place) const {
    double sum_m = lava_m.bilinear(place);
    for (const SpreadLava& spread : undrawn) sum_m += spread.thickness_m(place);
    return sum_m;
}

double LavaBed::height_m(EastNorth place) const {
    const auto on_map = [&](EastNorth at) { return ground_m.bilinear(at) + thickness_m(at); };
    if (grid().inset_m(place) >= grid().cell_m / 2) return on_map(place);
    const EastNorth first = grid().centre_of(0, 0),
                    last = grid().centre_of(grid().columns - 1, grid().rows - 1);
    const EastNorth edge{std::clamp(place.east_m, first.east_m, last.east_m),
                         std::clamp(place.north_m, last.north_m, first.north_m)};
    return 2 * on_map(edge) - on_map(edge + edge - place);
}

EastNorth LavaBed::gradient(EastNorth place, double reach_m) const {
    const auto rise = [&](EastNorth step) { return height_m(place + step) - height_m(place - step); };
    return EastNorth{rise({reach_m, 0}), rise({0, reach_m})} * (0.5 / reach_m);
}

}  // namespace terrella
