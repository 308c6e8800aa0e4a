#include "terrain/data_layer.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "body/words.h"

namespace terrella {
namespace {

/// In the order of `WeatherLayer`.
constexpr std::array<LayerKind, 3> weather_kinds{
    {{"wind", "m/s", false}, {"current", "m/s", false}, {"snow", "", false}}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 17> other_spellings{{
    {"temperature", "temperatures,temp"},
    {"rain", "rains,rainfall,precipitation"},
    {"koppen", "köppen,koeppen,koppen geiger,köppen geiger"},
    {"wind", "winds"},
    {"current", "currents,ocean current,ocean currents"},
    {"snow", "ice,sea ice"},
    {"plate", "plates"},
    {"basin", "basins"},
    {"biome", "biomes"},
    {"clouds", "cloud"},
    {"color", "colour"},
    {"normal", "normals"},
    {"object_normal", "object normal,object normals"},
    {"rivers", "river"},
    {"lakes", "lake"},
    {"coast", "coasts,coastline,coastlines"},
    {"contours", "contour"},
}};

constexpr std::array<std::string_view, 5> monthly_layers{"temperature", "rain", "wind", "current", "snow"};

bool needs_weather(DataLayer layer, int month) {
    return month != whole_year || std::holds_alternative<WeatherLayer>(layer);
}

}  // namespace

std::vector<DataLayer> data_layers() {
    std::vector<DataLayer> layers;
    for (std::size_t i = 0; i < layer_kinds.size(); ++i) layers.emplace_back(static_cast<Layer>(i));
    for (std::size_t i = 0; i < weather_kinds.size(); ++i) layers.emplace_back(static_cast<WeatherLayer>(i));
    return layers;
}

const LayerKind& kind_of(DataLayer layer) {
    const auto* plain = std::get_if<Layer>(&layer);
    return plain != nullptr ? layer_kinds[to_size(*plain)]
                            : weather_kinds[to_size(std::get<WeatherLayer>(layer))];
}

std::string usual_layer_name(std::string_view name) {
    const std::string words = plain_words(name);
    for (const auto& [usual, others] : other_spellings) {
        if (is_listed(words, others)) return std::string(usual);
    }
    return lower(name);
}

std::size_t channels_of(DataLayer layer) {
    return layer == DataLayer(WeatherLayer::wind) || layer == DataLayer(WeatherLayer::current) ? 2 : 1;
}

bool has_months(std::string_view layer_name) {
    return std::ranges::count(monthly_layers, layer_name) > 0;
}

void require_months(std::string_view layer_name, int month) {
    if (month == whole_year || has_months(layer_name)) return;
    throw UsageError(fmt::format("--month: the layer {} has no months; leave it out, or use --layer {}",
                                 layer_name, one_of(monthly_layers)));
}

void require_climate(const Planet& planet, std::string_view wanted) {
    if (planet.body) return;
    throw Error(fmt::format(
        "{} has only heights; {} needs a simulated world, which `terrella generate --terrain SOURCE "
        "--save-grids` makes of them",
        planet.name, wanted));
}

void require_layer(const Terrain& terrain, DataLayer layer) {
    if (!terrain.has_surface())
        require_climate(terrain.planet(), fmt::format("the layer \"{}\"", kind_of(layer).name));
}

void sample_layer(const Terrain& terrain, DataLayer layer, int month, const Directions& directions,
                  double spacing_m, std::span<float> values) {
    if (!needs_weather(layer, month))
        return terrain.layer(std::get<Layer>(layer), directions, spacing_m, values);
    Weather weather;
    terrain.weather(month, directions, spacing_m, weather);
    if (channels_of(layer) == 1) {
        std::ranges::copy(layer == DataLayer(Layer::temperature) ? weather.temperature_k
                          : layer == DataLayer(Layer::rain)      ? weather.rain_mm
                                                                 : weather.snow,
                          values.begin());
        return;
    }
    const bool is_wind = layer == DataLayer(WeatherLayer::wind);
    for (std::size_t i = 0; i < directions.size(); ++i) {
        values[2 * i] = (is_wind ? weather.wind_east_m_s : weather.current_east_m_s)[i];
        values[2 * i + 1] = (is_wind ? weather.wind_north_m_s : weather.current_north_m_s)[i];
    }
}

}  // namespace terrella
