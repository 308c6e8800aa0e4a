#include "settlements/flooding.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "settlements/sidecar.h"

namespace terrella {
namespace {

/// Empty if it is dry.
std::string flooding_of(const Terrain& terrain, const Place& place) {
    const Underfoot underfoot(terrain, std::array{direction_of(place.at)}, 0);
    if (underfoot.wetness[0] == Wetness::dry) return {};
    const bool is_sea = underfoot.wetness[0] == Wetness::sea;
    const float depth_m = is_sea ? -underfoot.ground.height_m[0] : underfoot.ground.lake_depth_m[0];
    std::string name = place.name.empty() ? "a settlement" : '"' + place.name + '"';
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' '; }, ' ');
    return fmt::format("{} (lon {:g}, lat {:g}) is under {}: {:.0f} m deep in {}", name, place.at.lon_deg,
                       place.at.lat_deg, is_sea && !terrain.planet().has_shores() ? "lava" : "water",
                       std::max(depth_m, 1.0F), is_sea ? "the sea" : "a lake or river");
}

}  // namespace

Underfoot::Underfoot(const Terrain& terrain, std::span<const Vec3> places, double spacing_m)
    : wetness(places.size()) {
    Directions directions(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) directions.set(i, places[i]);
    if (terrain.has_surface()) {
        terrain.surface(directions, spacing_m, ground);
    } else {
        ground.resize(places.size());
        terrain.heights(directions, spacing_m, ground.height_m);
    }
    const Planet& planet = terrain.planet();
    if (planet.body && (planet.body->is_ice_shell() || planet.body->is_giant())) return;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (ground.lake_depth_m[i] > 0) wetness[i] = Wetness::fresh;
        if (planet.has_sea && ground.height_m[i] <= 0) wetness[i] = Wetness::sea;
    }
}

void warn_of_flooding(const Terrain& terrain, const Path& sidecar, const Warn& warn) {
    std::vector<Place> places;
    try {
        places = SidecarCopy({sidecar, {}}).layer().settlements;
    } catch (const UnreadableSidecar& error) {
        warn(fmt::format("{} (so its settlements were not checked against the water)", error.what()));
    }
    std::erase_if(places, [](const Place& place) { return place.is_offshore; });
    std::vector<std::string> floodings(places.size());
    parallel_runs(places.size(), 1, [&](std::size_t index, std::size_t) {
        floodings[index] = flooding_of(terrain, places[index]);
    });
    for (const std::string& flooding : floodings) {
        if (!flooding.empty()) warn(fmt::format("{}: {}", sidecar.string(), flooding));
    }
}

}  // namespace terrella
