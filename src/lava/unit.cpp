#include "lava/unit.h"

namespace terrella {
namespace {

/// Quick trials of this size find how much ground a unit will cover.
constexpr double trial_nodes = 500;
constexpr int most_trials = 5;
constexpr double source_radius_nodes = 2.2;
/// The fields hold a box round the lava, which must stay within memory.
constexpr double most_nodes_across = 1200;

struct Resolution {
    double spacing_m = 0;
    int steps = 0;
};

/// The share of a unit that is out after this share of its time. It starts and ends gently.
double erupted_share(double time) {
    constexpr double waxing = 0.05, waning = 0.3;
    const double rise = std::min(time, waxing), fall = std::max(time - (1 - waning), 0.0);
    return (time - rise + rise * rise / (2 * waxing) - fall * fall / (2 * waning)) /
           (1 - (waxing + waning) / 2);
}

double extent_m(const std::vector<EastNorth>& places) {
    const auto [west, east] = std::ranges::minmax(places, {}, &EastNorth::east_m);
    const auto [south, north] = std::ranges::minmax(places, {}, &EastNorth::north_m);
    return std::max(east.east_m - west.east_m, north.north_m - south.north_m);
}

/// What is known of a unit before it flows.
struct Forecast {
    double thickness_m = 0, area_m2 = 0, extent_m = 0;
    /// How many times as much lava erupts as stays on the map.
    double throughput = 1;
};

/// About one node is filled in each step.
Resolution resolution_for(const LavaBed& bed, const LavaUnit& unit, const Forecast& forecast, double nodes) {
    const auto [thickness_m, area_m2, extent_m, throughput] = forecast;
    // On a finer lattice, lobes would be narrower than they are thick.
    const double lobe_m = std::min(unit.lobing, 1.0) * std::min(thickness_m, thickest_forms_m);
    const double spacing_m = std::max({std::sqrt(area_m2 * std::sqrt(throughput) / nodes / Lattice::sin_60),
                                       lobe_m, bed.grid().cell_m / 4, extent_m / most_nodes_across});
    const double filled_nodes = area_m2 * throughput / (Lattice::sin_60 * square(spacing_m));
    return {spacing_m, to_int(std::max(filled_nodes, 400.0))};
}

SpreadLava simulate(const LavaBed& bed, const LavaUnit& unit, const Forecast& forecast, double nodes) {
    const Resolution resolution = resolution_for(bed, unit, forecast, nodes);
    const double thickness_m = forecast.thickness_m;
    const EastNorth origin = unit.sources[unit.sources.size() / 2];
    const double any_angle = unit.key["heading"].between(0, 2 * pi_f);
    const EastNorth heading = direction_of(bed.gradient(origin, 8 * resolution.spacing_m) * -1,
                                           {std::cos(any_angle), std::sin(any_angle)});
    const double forms_m = std::min(thickness_m, thickest_forms_m);
    const Unevenness unevenness{unit.key, 0.15 * unit.lobing * forms_m,
                                std::max(25 * thickness_m, 8 * resolution.spacing_m), 0.3 * unit.lobing};
    Sheet sheet(bed, {origin, heading, resolution.spacing_m}, unit.rheology, unevenness);
    for (const EastNorth source : unit.sources)
        sheet.add_source(source, source_radius_nodes * resolution.spacing_m);

    const int rounds = resolution.steps / Sheet::steps_a_round;
    for (int round = 0; round < rounds; ++round) {
        const double share = erupted_share((round + 1.0) / rounds) - erupted_share(to_double(round) / rounds);
        sheet.advance(unit.duration_s / rounds, share * unit.volume_m3);
    }
    // It creeps on until it rests or sets.
    const double settling_s = square(thickness_m) / std::max(setting_m2_s, unit.rheology.cooling_m2_s);
    for (int round = 0; round < rounds; ++round) {
        sheet.advance(settling_s / rounds, 0);
        if (sheet.is_at_rest()) break;
    }
    return sheet.finish();
}

}  // namespace

double LavaUnit::distance_m(EastNorth place) const {
    double nearest_m = HUGE_VAL;
    for (const EastNorth source : sources) nearest_m = std::min(nearest_m, length(place - source));
    return nearest_m;
}

double LavaUnit::level_thickness_m() const {
    const double plastic_m = 0.61 * std::pow(square(rheology.strength_m) * volume_m3, 0.2);
    return std::max(plastic_m, std::pow(rheology.viscosity_m_s * volume_m3 / duration_s, 0.25));
}

SpreadLava spread_unit(const LavaBed& bed, const LavaUnit& unit) {
    const double map_m2 = to_double(bed.grid().size()) * square(bed.grid().cell_m);
    const double level_m = unit.level_thickness_m();
    Forecast forecast{level_m, std::min(unit.volume_m3 / level_m, map_m2), extent_m(unit.sources)};
    for (int trial = 0; trial < most_trials; ++trial) {
        const SpreadLava spread = simulate(bed, unit, forecast, trial_nodes);
        if (spread.covered.empty()) break;
        std::vector<EastNorth> places = unit.sources;
        for (const LatticeNode node : spread.covered) places.push_back(spread.lattice.place_of(node));
        const double change = spread.area_m2() / forecast.area_m2;
        forecast = {spread.mean_thickness_m(), spread.area_m2(), extent_m(places),
                    std::clamp(unit.volume_m3 / spread.volume_m3(), 1.0, 100.0)};
        if (change > 0.7 && change < 1.4) break;
    }
    return simulate(bed, unit, forecast, unit.nodes);
}

}  // namespace terrella
