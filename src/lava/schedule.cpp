#include "lava/schedule.h"

#include <cassert>

namespace terrella {
namespace {

/// Basalt as it leaves the vent, and the rubbly whole of a flow that has set.
constexpr double fresh_strength_pa = 1e3, set_strength_pa = 5e4;
constexpr double set_thickening = 100;
/// Keeps the gain finite for lava that starts with no strength.
constexpr double most_strengthening = 1e6;
/// Units share these so that an eruption takes about the same time however many it has.
constexpr double budget_nodes = 18000, least_nodes = 1500, most_nodes = 12000;
constexpr int most_fissure_sources = 200;

Rheology rheology_of(const Eruption& eruption, double gravity_m_s2) {
    const double weight_n_m3 = eruption.density_kg_m3 * gravity_m_s2;
    const double strength_pa = eruption.yield_strength_pa.value_or(fresh_strength_pa);
    const double cooling = eruption.cooling.value_or(eruption.yield_strength_pa ? 0 : 1);
    return {strength_pa / weight_n_m3, eruption.viscosity_pa_s / weight_n_m3, cooling * setting_m2_s,
            std::clamp(set_strength_pa / strength_pa, 1.0, most_strengthening), set_thickening};
}

/// Evenly spaced.
std::vector<EastNorth> places_along(const std::vector<std::array<EastNorth, 2>>& segments,
                                    double least_spacing_m) {
    double length_m = 0;
    for (const auto& [from, to] : segments) length_m += length(to - from);
    const double spacing_m =
        length_m / std::clamp(to_int(length_m / least_spacing_m), 1, most_fissure_sources);
    std::vector<EastNorth> places;
    double next_m = spacing_m / 2;
    for (const auto& [from, to] : segments) {
        for (; next_m < length(to - from); next_m += spacing_m)
            places.push_back(from + direction_of(to - from) * next_m);
        next_m -= length(to - from);
    }
    return places;
}

/// Lava issues at the feet of a fissure's cones, and not over their tops.
std::vector<EastNorth> off_cones(const std::vector<EastNorth>& fissure, const Raster& ground_m) {
    constexpr double cone_radius_m = 100, least_cone_m = 5;
    std::vector<EastNorth> kept;
    for (auto place = fissure.begin(); place != fissure.end(); ++place) {
        const auto is_foot = [&](EastNorth other) {
            return length(other - *place) < cone_radius_m &&
                   ground_m.bilinear(other) < ground_m.bilinear(*place) - least_cone_m;
        };
        if (std::none_of(fissure.begin(), place, is_foot) || std::none_of(place, fissure.end(), is_foot))
            kept.push_back(*place);
    }
    return kept;
}

/// A fissure opens all along, and then erupts from ever shorter stretches.
std::vector<EastNorth> stretch_of(const std::vector<EastNorth>& fissure, std::size_t unit, Key key) {
    if (fissure.empty()) return {};
    const std::size_t count = std::max(fissure.size() / (1 + 2 * unit), to_size(1));
    // Steps of the golden ratio leave no long stretch out.
    const double where = std::fmod(key.unit() + to_double(unit) * std::numbers::phi, 1);
    const auto first = fissure.begin() + to_int(where * to_double(fissure.size() - count + 1));
    return {first, first + to_int(count)};
}

}  // namespace

std::vector<EastNorth> fissure_sources(const Eruption& eruption, const Raster& obstacle, double cell_m) {
    std::vector<EastNorth> sources = places_along(eruption.fissure, cell_m);
    std::erase_if(sources, [&](EastNorth place) { return has_obstacle_near(obstacle, place, 0); });
    return sources;
}

std::vector<LavaUnit> units_of(const Eruption& eruption, const LavaBed& bed, double gravity_m_s2) {
    const std::vector<EastNorth> fissure =
        off_cones(fissure_sources(eruption, bed.obstacles.raster(), bed.grid().cell_m), bed.ground_m);
    assert(!eruption.vents.empty() || !fissure.empty());
    const Rheology rheology = rheology_of(eruption, gravity_m_s2);
    const std::size_t count = to_size(eruption.units);
    std::vector<LavaUnit> units(count);
    // Vents and the fissure take turns, if there are units enough.
    const std::size_t outlets = eruption.vents.size() + (fissure.empty() ? 0 : 1);
    std::size_t turn = 0;
    double total = 0;
    for (std::size_t index = 0; index < count; ++index) {
        LavaUnit& unit = units[index];
        unit.key = eruption.key[index];
        unit.breaks_out =
            index >= outlets && std::fmod(to_double(index) * std::numbers::phi, 1) < eruption.breakouts;
        if (count < outlets) {
            unit.sources = stretch_of(fissure, index, eruption.key["stretch"]);
            unit.sources.insert(unit.sources.end(), eruption.vents.begin(), eruption.vents.end());
        } else if (turn % outlets < eruption.vents.size()) {
            unit.sources = {eruption.vents[turn % outlets]};
        } else {
            unit.sources = stretch_of(fissure, turn / outlets, eruption.key["stretch"]);
        }
        if (!unit.breaks_out) ++turn;
        unit.rheology = rheology;
        unit.lobing = eruption.lobing;
        unit.nodes = std::clamp(budget_nodes / std::sqrt(to_double(count)), least_nodes, most_nodes);
        unit.volume_m3 = std::exp(eruption.lobing.value_or(1) * unit.key["size"].between(-0.5F, 0.5F));
        total += unit.volume_m3;
    }
    for (LavaUnit& unit : units) {
        const double share = unit.volume_m3 / total;
        unit.volume_m3 = share * eruption.volume_m3;
        unit.duration_s = share * eruption.duration_s;
    }
    return units;
}

}  // namespace terrella
