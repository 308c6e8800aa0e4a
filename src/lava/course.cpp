#include "lava/course.h"

namespace terrella {
namespace {

constexpr double course_nodes = 3000;
/// The share of an earlier unit's thickness that does not turn a later one aside.
constexpr double softness = 0.8;
/// Deeper lava is ponded, and what covers it must lie level.
constexpr double deepest_soft_m = 9;

LavaUnit joined(std::span<const LavaUnit> units) {
    LavaUnit whole = units.front();
    whole.nodes = course_nodes;
    for (const LavaUnit& unit : units.subspan(1)) {
        whole.volume_m3 += unit.volume_m3;
        whole.duration_s += unit.duration_s;
        for (const EastNorth source : unit.sources) {
            if (whole.distance_m(source) > 0) whole.sources.push_back(source);
        }
    }
    return whole;
}

}  // namespace

Course::Course(const LavaBed& bed, std::span<const LavaUnit> units) : whole_(joined(units)) {
    if (std::ranges::any_of(units, &LavaUnit::breaks_out))
        reach_m_ = whole_.reach_m(spread_unit(bed, whole_));
    if (units.size() > 1 && std::ranges::max(bed.lava_m.values) > 0) old_lava_m_ = bed.lava_m;
}

double Course::give_m(EastNorth place, double lava_m) const {
    const double own_m = lava_m - (old_lava_m_.empty() ? 0 : old_lava_m_.bilinear(place));
    return softness * std::min(own_m, deepest_soft_m);
}

}  // namespace terrella
