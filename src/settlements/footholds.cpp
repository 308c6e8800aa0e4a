#include "settlements/footholds.h"

#include "base/numbers.h"
#include "gis/map_lines.h"
#include "settlements/flooding.h"

namespace terrella {
namespace {

/// Between the samples of the last patch, which alone has full detail.
constexpr double last_step_m = 150;
/// Each patch is this much finer than the one before.
constexpr double zoom = 3;

LatLon written(Vec3 direction) {
    const LatLon place = place_of(direction);
    return {rounded(place.lat_deg, 1e5), rounded(place.lon_deg, 1e5)};
}

/// A square of samples round a place.
class Patch {
public:
    static constexpr int reach = 7;

    Patch(const Terrain& terrain, Vec3 middle, double step_m)
        : places_(places_round(middle, step_m / terrain.planet().radius_m)),
          underfoot_(terrain, places_, step_m > last_step_m ? step_m : 0),
          step_m_(step_m) {}

    /// The best dry place that has `water` close by or, for `dry`, has none.
    [[nodiscard]] std::optional<Vec3> best_beside(Wetness water) const {
        std::optional<Vec3> best;
        double least = HUGE_VAL;
        for (int y = 2 - reach; y <= reach - 2; ++y) {
            for (int x = 2 - reach; x <= reach - 2; ++x) {
                const double flaw = flaw_at(x, y, water);
                if (flaw >= least) continue;
                least = flaw;
                best = places_[index_of(x, y)];
            }
        }
        return best;
    }

private:
    static std::size_t index_of(int x, int y) { return to_size((y + reach) * (2 * reach + 1) + x + reach); }

    /// Each is rounded as it would be written, so that the place that was tried is the place that is saved.
    static std::vector<Vec3> places_round(Vec3 middle, double step_rad) {
        const Compass compass(middle);
        std::vector<Vec3> places;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x)
                places.push_back(direction_of(
                    written(normalized(middle + (compass.east * x + compass.north * y) * step_rad))));
        }
        return places;
    }

    [[nodiscard]] int count_round(int x, int y, int within, Wetness wetness) const {
        int count = 0;
        for (int row = y - within; row <= y + within; ++row) {
            for (int column = x - within; column <= x + within; ++column)
                count += underfoot_.wetness[index_of(column, row)] == wetness ? 1 : 0;
        }
        return count;
    }

    [[nodiscard]] double flaw_at(int x, int y, Wetness water) const {
        const std::vector<float>& heights_m = underfoot_.ground.height_m;
        const bool is_last = step_m_ <= last_step_m;
        const int dry = count_round(x, y, 1, Wetness::dry);
        if (underfoot_.wetness[index_of(x, y)] != Wetness::dry || dry < (is_last ? 9 : 5)) return HUGE_VAL;
        double flaw = std::hypot(x, y) / reach;
        if (water == Wetness::dry) {
            flaw += 9 - dry;
        } else {
            // A puddle is no harbour, and a bay is better than a headland.
            const int wet = count_round(x, y, 2, water);
            if (wet < 3 || (!is_last && count_round(x, y, 1, water) == 0)) return HUGE_VAL;
            flaw += std::abs(wet - 7) / 6.0;
        }
        double rise_m = 0;
        for (const auto& [east, north] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const std::size_t other = index_of(x + east, y + north);
            if (underfoot_.wetness[other] == Wetness::dry)
                rise_m = std::max(rise_m, to_double(std::abs(heights_m[other] - heights_m[index_of(x, y)])));
        }
        // Ground within a metre of the sea's level would flood.
        return flaw + 12 * rise_m / step_m_ + (std::abs(heights_m[index_of(x, y)]) < 1 ? 1 : 0);
    }

    std::vector<Vec3> places_;
    Underfoot underfoot_;
    double step_m_;
};

/// The prospect's own river as a finer spacing shows it: its end, or else its nearest point.
std::optional<Vec3> on_river(const Terrain& terrain, const Prospect& prospect, Vec3 near, double reach_m,
                             double spacing_m) {
    const Cap cap{near, reach_m / terrain.planet().radius_m};
    const bool is_end = prospect.situation != Situation::riverside;
    const Mouth mouth = prospect.situation == Situation::river_mouth ? Mouth::sea : Mouth::river;
    std::optional<Vec3> best;
    for (const River& river : terrain.rivers_in(cap, spacing_m)) {
        if (is_end && river.mouth != mouth) continue;
        for (const RiverPoint& point : std::span(river.points).last(is_end ? 1 : river.points.size())) {
            if (point.discharge_m3_s < prospect.discharge_m3_s / 2 || !cap.holds(point.direction)) continue;
            if (!best || length(point.direction - near) < length(*best - near)) best = point.direction;
        }
    }
    return best;
}

/// Through ever finer patches, each about the best place of the one before.
std::optional<Vec3> homed_in(const Terrain& terrain, Vec3 start, Wetness water, double first_step_m) {
    std::optional<Vec3> place = start;
    for (double step_m = first_step_m; place; step_m /= zoom) {
        const bool is_last = step_m < 1.5 * last_step_m;
        place = Patch(terrain, *place, is_last ? last_step_m : step_m).best_beside(water);
        if (is_last) break;
    }
    return place;
}

std::optional<Vec3> on_bank(const Terrain& terrain, const Prospect& prospect, double spacing_m) {
    std::optional<Vec3> place = prospect.direction;
    for (double reach_m = spacing_m; place && reach_m > 1000; reach_m /= 5)
        place = on_river(terrain, prospect, *place, reach_m, reach_m / 30);
    if (!place) return {};
    const double step_m = std::max(river_width_m(prospect.discharge_m3_s) / 4.0, last_step_m);
    if (prospect.situation == Situation::river_mouth)
        return homed_in(terrain, *place, Wetness::sea, zoom * step_m);
    const bool is_wide = river_width_m(prospect.discharge_m3_s) > last_step_m;
    return homed_in(terrain, *place, is_wide ? Wetness::fresh : Wetness::dry, step_m);
}

}  // namespace

std::optional<LatLon> foothold_of(const Terrain& terrain, const Prospect& prospect, double spacing_m) {
    const Wetness water = prospect.situation == Situation::harbour    ? Wetness::sea
                          : prospect.situation == Situation::lakeside ? Wetness::fresh
                                                                      : Wetness::dry;
    const std::optional<Vec3> place = prospect.discharge_m3_s > 0
                                          ? on_bank(terrain, prospect, spacing_m)
                                          : homed_in(terrain, prospect.direction, water, spacing_m / 4);
    return place ? std::optional(written(*place)) : std::nullopt;
}

}  // namespace terrella
