#include "render/layer_picture.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "climate/biomes.h"
#include "image/canvas.h"
#include "render/window_overlay.h"
#include "terrain/sample_rows.h"

namespace terrella {
namespace {

/// In the order of `MapStyle`.
constexpr std::array<std::string_view, 8> style_names{
    "cartographic", "photographic", "color", "hillshade", "normal", "object_normal", "roughness", "emission"};

constexpr std::array<ColorStop, 8> temperature_stops{{{50, Color::hex(0x14081f)},
                                                      {150, Color::hex(0x46237a)},
                                                      {220, Color::hex(0x2f5fb0)},
                                                      {255, Color::hex(0x8fc3e0)},
                                                      {273, Color::hex(0xf4f4ec)},
                                                      {288, Color::hex(0xf6c667)},
                                                      {303, Color::hex(0xd9542f)},
                                                      {340, Color::hex(0x5c0a1e)}}};
constexpr std::array<ColorStop, 6> rain_stops{{{0, Color::hex(0xfbf3d5)},
                                               {250, Color::hex(0xd9e6a3)},
                                               {500, Color::hex(0x8fcfa8)},
                                               {1000, Color::hex(0x3fa9be)},
                                               {2000, Color::hex(0x2560a8)},
                                               {4000, Color::hex(0x101c58)}}};
constexpr std::array<ColorStop, 5> moisture_stops{{{0, Color::hex(0x8c510a)},
                                                   {0.25F, Color::hex(0xdfc27d)},
                                                   {0.5F, Color::hex(0xf1f1e6)},
                                                   {0.75F, Color::hex(0x5ab4ac)},
                                                   {1, Color::hex(0x01554e)}}};
constexpr std::array<ColorStop, 2> cloud_stops{{{0, Color::hex(0x10243e)}, {1, Color::hex(0xffffff)}}};

/// Empty for layers of classes.
std::span<const ColorStop> stops_of(Layer layer) {
    if (layer == Layer::temperature) return temperature_stops;
    if (layer == Layer::rain) return rain_stops;
    if (layer == Layer::moisture) return moisture_stops;
    if (layer == Layer::clouds) return cloud_stops;
    return {};
}

Color false_color(Layer layer, float value) {
    if (!layer_kinds[to_size(layer)].is_class) return ramp(stops_of(layer), value);
    if (layer == Layer::biome) return biome_kinds.at(to_size(value)).map_color;
    if (layer == Layer::basin && value == 0) return Color::hex(0x1b2a3d);
    const Key key(to_size(value));
    return {key[0].between(0.3F, 0.95F), key[1].between(0.3F, 0.95F), key[2].between(0.3F, 0.95F)};
}

struct Swatch {
    std::string label;
    Color color;
};

std::vector<Swatch> swatches_of(Layer layer) {
    std::vector<Swatch> swatches;
    if (layer == Layer::biome) {
        for (const BiomeKind& kind : biome_kinds) swatches.push_back({as_label(kind.name), kind.map_color});
    }
    for (const ColorStop& stop : stops_of(layer)) {
        swatches.push_back({fmt::format("{:g} {}", stop.at, layer_kinds[to_size(layer)].unit), stop.color});
    }
    return swatches;
}

Canvas draw_key(const Planet& planet, Layer layer, double scale) {
    constexpr double width = 190;
    constexpr double padding = 12;
    constexpr double line = 16;
    constexpr Color ink = Color::hex(0x20252b);
    const std::vector<Swatch> swatches = swatches_of(layer);
    const double height = 2 * padding + line * to_double(swatches.size() + 1);

    Canvas key(width, height, scale);
    key.fill({0, 0, width, height}, 4, Color::hex(0xfaf8f2), 0.92);
    key.text(fmt::format("{}: {}", planet.name, layer_kinds[to_size(layer)].name), padding, padding + 11,
             {13, ink, true}, width - 2 * padding);
    double top = padding + 4;
    for (const Swatch& swatch : swatches) {
        top += line;
        key.fill({padding, top, 18, 11}, 1, swatch.color);
        key.outline({padding, top, 18, 11}, 1, 0.5, ink, 0.5);
        key.text(swatch.label, padding + 26, top + 10, {11, ink}, width - 2 * padding - 26);
    }
    return key;
}

void draw_false_colors(const Terrain& terrain, Layer layer, const Frame& raster, Band& band) {
    std::ranges::transform(sample_rows(terrain, layer, raster, band.top, band.rows), band.pixels.begin(),
                           [&](float value) { return pixel_of(false_color(layer, value)); });
}

Picture false_color_picture(const Terrain& terrain, Layer layer, const Frame& raster) {
    const double scale = to_double(raster.width()) / 2048;
    const Canvas key = draw_key(terrain.planet(), layer, scale);
    const std::size_t margin = to_size(20 * scale);
    const std::size_t key_top = raster.height() - margin - key.height_px();
    const auto draw = [&terrain, layer, raster, key, margin, key_top](Band& band) {
        draw_false_colors(terrain, layer, raster, band);
        key.lay_over(band, margin, key_top);
    };
    return {.width = raster.width(), .height = raster.height(), .draw = draw};
}

}  // namespace

MapLayer find_map_layer(std::string_view name) {
    std::vector<std::string_view> names(style_names.begin(), style_names.end());
    for (const LayerKind& kind : layer_kinds) names.push_back(kind.name);
    const std::size_t index = to_size(std::find(names.begin(), names.end(), name) - names.begin());
    if (index < style_names.size()) return static_cast<MapStyle>(index);
    if (index < names.size()) return static_cast<Layer>(index - style_names.size());
    throw UsageError(fmt::format("--layer: there is no map of \"{}\"; expected {}", name, one_of(names)));
}

Picture layer_picture(const Terrain& terrain, MapLayer layer, std::size_t width) {
    if (const auto* style = std::get_if<MapStyle>(&layer)) {
        return map_picture(terrain, {.width = width, .height = width / 2, .style = *style});
    }
    return false_color_picture(terrain, std::get<Layer>(layer), Frame(width, terrain.planet().radius_m));
}

Picture layer_picture(const Terrain& terrain, MapLayer layer, const Window& window,
                      std::optional<ContourLines> contours) {
    if (const auto* style = std::get_if<MapStyle>(&layer))
        return window_picture(terrain, window, *style, contours);
    const Layer data = std::get<Layer>(layer);
    const Canvas key = draw_key(terrain.planet(), data, 1.4 * window_pen_px(window.width()));
    const auto draw = [&terrain, data, frame = Frame(window),
                       overlay = WindowOverlay(terrain, window, nullptr, &key)](Band& band) {
        draw_false_colors(terrain, data, frame, band);
        overlay.lay_over(band);
    };
    return {.width = window.width(), .height = window.height(), .draw = draw};
}

bool takes_contours(MapLayer layer) {
    return layer == MapLayer(MapStyle::cartographic) || layer == MapLayer(MapStyle::photographic) ||
           layer == MapLayer(MapStyle::hillshade);
}

}  // namespace terrella
