#include "atlas/layers.h"

#include <fmt/format.h>

#include "base/text.h"

namespace terrella {
namespace {

constexpr std::array<AtlasLayer, 13> atlas_layers{{{"Photographic", MapStyle::photographic},
                                                   {"Cartographic", MapStyle::cartographic},
                                                   {"Relief", MapStyle::hillshade},
                                                   {"Biomes", Layer::biome},
                                                   {"Köppen climates", Layer::koppen},
                                                   {"Temperature", Layer::temperature},
                                                   {"Rain", Layer::rain},
                                                   {"Snow and ice", WeatherLayer::snow},
                                                   {"Winds", WeatherLayer::wind},
                                                   {"Currents", WeatherLayer::current},
                                                   {"Plates", Layer::plate},
                                                   {"Drainage basins", Layer::basin},
                                                   {"Glow", MapStyle::emission}}};

bool shows_something(std::string_view id, const Body& body, bool has_climate, bool has_sites) {
    if (id == "photographic") return true;
    if (id == "cartographic" || id == "hillshade") return !body.is_giant();
    if (id == "emission")
        return has_sites || body.planet_class == PlanetClass::volcanic ||
               body.planet_class == PlanetClass::molten;
    if (!has_climate) return false;
    if (id == "temperature") return true;
    if (!body.is_weathered()) return false;
    if (id == "wind") return body.pressure_atm > 0;
    if (id == "current") return body.has_sea();
    return id != "plate" || body.own_ground.terrain.empty();
}

}  // namespace

std::span<const AtlasLayer> all_atlas_layers() {
    return atlas_layers;
}

std::vector<AtlasLayer> layers_of(const std::optional<Body>& body, bool has_climate, bool has_sites) {
    std::vector<AtlasLayer> layers;
    std::ranges::copy_if(atlas_layers, std::back_inserter(layers), [&](const AtlasLayer& layer) {
        return body ? shows_something(layer.id(), *body, has_climate, has_sites)
                    : is_listed(layer.id(), "photographic,cartographic,hillshade");
    });
    return layers;
}

std::string layer_id(const TileLayer& layer) {
    return layer.month == whole_year ? std::string(layer.name())
                                     : fmt::format("{}-{}", layer.name(), layer.month);
}

std::optional<TileLayer> find_layer(std::span<const AtlasLayer> layers, std::string_view id) {
    for (const AtlasLayer& layer : layers) {
        if (!id.starts_with(layer.id())) continue;
        for (int month = whole_year; month <= (has_months(layer.id()) ? months : whole_year); ++month) {
            const TileLayer candidate{layer.picture, month};
            if (layer_id(candidate) == id) return candidate;
        }
    }
    return {};
}

}  // namespace terrella
