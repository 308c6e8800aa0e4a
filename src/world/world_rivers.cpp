#include "world/world_rivers.h"

#include <set>

#include "base/numbers.h"
#include "valleys/river_lines.h"
#include "world/catchments.h"

namespace terrella {

void WorldRivers::ease_heights(std::vector<River>& rivers) const {
    for (River& river : rivers) {
        float above_m = HUGE_VALF;
        for (RiverPoint& point : river.points)
            above_m = point.height_m = std::min(above_m, detail_.eased_m(point.height_m));
    }
}

std::span<const River> WorldRivers::great() const {
    std::call_once(traced_, [&] {
        runoff_m3_s_km2_ = network_.trunks().mean_runoff_m3_s_km2();
        great_ = great_rivers(network_, least_river_m3_s(body_, runoff_m3_s_km2_));
        ease_heights(great_);
        std::int64_t left = body_.max_rivers;
        for (River& river : great_) {
            river.is_major = left > 0 && river.mouth != Mouth::river;
            left -= river.is_major ? 1 : 0;
        }
    });
    return great_;
}

std::vector<River> WorldRivers::in(Cap cap, double spacing_m) const {
    // Every piece of a reach keeps its discharge, which so serves as the name of its river.
    std::set<float> of_majors_m3_s;
    for (const River& river : great()) {
        if (!river.is_major) continue;
        for (const RiverPoint& point : river.points) of_majors_m3_s.insert(point.discharge_m3_s);
    }
    // A stream shows once it drains a square this many samples wide, if it is about a metre wide itself.
    constexpr double catchment_samples = 45;
    constexpr double narrowest_m3_s = 0.1;
    const double shown_m3_s =
        std::max(runoff_m3_s_km2_ * square(catchment_samples * spacing_m / 1000), narrowest_m3_s);
    std::vector<River> rivers = rivers_in(
        network_, cap, spacing_m, std::min(to_float(shown_m3_s), least_river_m3_s(body_, runoff_m3_s_km2_)));
    ease_heights(rivers);
    for (River& river : rivers) river.is_major = of_majors_m3_s.contains(river.points.back().discharge_m3_s);
    return rivers;
}

}  // namespace terrella
