#include "terrain/terrain.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

[[noreturn]] void refuse(const Planet& planet, std::string_view wanted) {
    throw Error(fmt::format("{} has only heights; {} needs a simulated world", planet.name, wanted));
}

}  // namespace

void Surface::resize(std::size_t count) {
    for (auto* values : {&height_m, &lake_depth_m, &temperature_k, &moisture, &ice, &substrate, &volcanism,
                         &mottle, &tone, &stain, &glow_k}) {
        values->resize(count);
    }
    coat.clear();
}

void Weather::resize(std::size_t count) {
    for (auto* values : {&temperature_k, &rain_mm, &wind_east_m_s, &wind_north_m_s, &current_east_m_s,
                         &current_north_m_s, &snow}) {
        values->resize(count);
    }
}

void Terrain::weather(int, const Directions&, double, Weather&) const {
    refuse(planet_, "its weather");
}

void Terrain::surface(const Directions&, double, Surface&) const {
    refuse(planet_, "its surface");
}

void Terrain::layer(Layer layer, const Directions&, double, std::span<float>) const {
    refuse(planet_, fmt::format("the layer \"{}\"", layer_kinds[to_size(layer)].name));
}

void Terrain::plate_edges(const Directions&, std::span<PlateEdge> edges) const {
    std::ranges::fill(edges, PlateEdge::unknown);
}

std::vector<River> Terrain::rivers_in(Cap cap, double /*spacing_m*/) const {
    std::vector<River> near;
    std::ranges::copy_if(rivers(), std::back_inserter(near), [&](const River& river) {
        return std::ranges::any_of(river.points,
                                   [&](const RiverPoint& point) { return cap.holds(point.direction); });
    });
    return near;
}

}  // namespace terrella
