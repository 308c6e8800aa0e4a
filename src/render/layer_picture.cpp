#include "render/layer_picture.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "render/projected_ground.h"
#include "render/topic.h"
#include "render/window_overlay.h"

namespace terrella {
namespace {

/// In the order of `MapStyle`.
constexpr std::array<std::string_view, 8> style_names{
    "cartographic", "photographic", "color", "hillshade", "normal", "object_normal", "roughness", "emission"};

}  // namespace

MapLayer find_map_layer(std::string_view name) {
    std::vector<MapLayer> layers;
    for (std::size_t style = 0; style < style_names.size(); ++style)
        layers.emplace_back(static_cast<MapStyle>(style));
    for (const DataLayer layer : data_layers()) layers.emplace_back(layer);
    std::vector<std::string_view> names;
    for (const MapLayer layer : layers) {
        if (name_of(layer) == usual_layer_name(name)) return layer;
        names.push_back(name_of(layer));
    }
    throw UsageError(fmt::format("--layer: there is no map of \"{}\"; expected {}", name, one_of(names)));
}

std::string_view name_of(MapLayer layer) {
    const auto* style = std::get_if<MapStyle>(&layer);
    return style != nullptr ? style_names[to_size(*style)] : kind_of(std::get<DataLayer>(layer)).name;
}

Picture layer_picture(const Terrain& terrain, MapLayer layer, int month, const Projection& projection,
                      std::size_t width, const Overprint& overprint) {
    const auto* style = std::get_if<MapStyle>(&layer);
    if (style != nullptr && projection.kind == ProjectionKind::equirectangular &&
        projection.centre.lon_deg == 0 && !overprint)
        return map_picture(terrain, {.width = width, .height = width / 2, .style = *style});

    const bool is_bare = style != nullptr && !is_annotated(*style);
    const auto plane = std::make_shared<const ProjectedPlane>(
        projection, width, is_bare ? Margins() : page_margins(projection, width), terrain.planet().radius_m);
    const MapContent content = style != nullptr
                                   ? projected_ground(terrain, *plane, *style)
                                   : topic_map({terrain, *plane, std::get<DataLayer>(layer), month});
    return is_bare ? bare_page(plane, content, overprint) : lettered_page(plane, content, overprint);
}

Picture layer_picture(const Terrain& terrain, MapLayer layer, int month, const Window& window,
                      std::optional<ContourLines> contours, const Overprint& overprint) {
    if (const auto* style = std::get_if<MapStyle>(&layer))
        return window_picture(terrain, window, *style, contours, overprint);
    const std::shared_ptr<const MapPlane> plane = plane_of(window);
    const MapContent content = topic_map({terrain, *plane, std::get<DataLayer>(layer), month});
    const Canvas key = key_panel(content.key, 0.9 * plane->pen_px());
    Lettering lettering = window_overlay(terrain, window, nullptr, &key);
    if (window.width() >= Lettering::least_width_px) lettering.add(content.labels);
    if (overprint) overprint({plane, lettering});
    return {window.width(), window.height(), false,
            [plane, draw = content.draw, lettering = std::move(lettering)](Band& band) {
                draw(band);
                lettering.lay_over(band);
            }};
}

bool takes_contours(MapLayer layer) {
    return layer == MapLayer(MapStyle::cartographic) || layer == MapLayer(MapStyle::photographic) ||
           layer == MapLayer(MapStyle::hillshade);
}

bool takes_overprint(MapLayer layer) {
    return std::holds_alternative<DataLayer>(layer) || takes_contours(layer) ||
           layer == MapLayer(MapStyle::color);
}

}  // namespace terrella
