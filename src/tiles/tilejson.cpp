#include "tiles/tilejson.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "image/color_code.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

constexpr int tiles_format = 1;

std::string code_of(Color color) {
    return color_code(pixel_of(color));
}

/// To about a tenth of a millimetre on Earth.
double rounded_deg(double angle_deg) {
    return std::round(angle_deg * 1e9) / 1e9 + 0.0;
}

/// GDAL starts its raster at the very corner of the bounds, so they lie between pixels of the finest level.
Json bounds_of(const TileSet& set) {
    const TileLevel level = set.grid.level(set.max_zoom);
    // They may not wrap round.
    const bool is_split = set.box.crosses_date_line();
    const Spot from = level.spot_of({set.box.north, is_split ? -180 : set.box.west});
    const Spot to = level.spot_of({set.box.south, is_split ? 180 : set.box.east});
    constexpr double slack_px = 1e-3;
    return {rounded_deg(degrees(level.longitude_rad(std::floor(from.x + slack_px)))),
            rounded_deg(degrees(level.latitude_rad(std::ceil(to.y - slack_px)))),
            rounded_deg(degrees(level.longitude_rad(std::ceil(to.x - slack_px)))),
            rounded_deg(degrees(level.latitude_rad(std::floor(from.y + slack_px))))};
}

Json own_facts(const Planet& planet, const TileSet& set) {
    Json facts{
        {"format", tiles_format},
        {"planet", {{"name", planet.name}, {"radius_m", planet.radius_m}, {"has_sea", planet.has_sea}}},
        {"layer", set.layer.name()},
        {"projection", set.grid.scheme == TileScheme::mercator ? "mercator" : "geodetic"}};
    if (set.layer.month != whole_year) facts["month"] = set.layer.month;
    if (!set.key.caption.title.empty()) facts["legend"] = legend_json(set.key);
    if (set.layer.picture) return facts;
    facts["range"] = {std::floor(set.heights.min_m), std::ceil(set.heights.max_m)};
    facts["height_scale"] = set.layer.height_scale;
    facts["exaggeration"] = viewer_exaggeration(planet, set.layer);
    return facts;
}

}  // namespace

Json legend_json(const MapKey& key) {
    Json legend{{"title", key.caption.title}, {"scales", Json::array()}, {"entries", Json::array()}};
    for (const KeyScale& scale : key.scales) {
        Json colors = Json::array();
        for (const Color color : scale.colors) colors.push_back(code_of(color));
        legend["scales"].push_back(
            {{"caption", scale.caption}, {"colors", colors}, {"labels", scale.figures}});
    }
    for (const LegendEntry& entry : key.entries)
        legend["entries"].push_back(
            {{"code", entry.code}, {"name", entry.name}, {"color", code_of(entry.color)}});
    return legend;
}

double viewer_exaggeration(const Planet& planet, const TileLayer& layer) {
    constexpr double maplibre_radius_m = 6371008.8;
    return maplibre_radius_m / planet.radius_m / layer.height_scale;
}

Json tilejson_of(const Planet& planet, const TileSet& set) {
    const GeoBox& box = set.box;
    const std::string slash = set.url.empty() || set.url.ends_with('/') ? "" : "/";
    Json tilejson{{"tilejson", "3.0.0"},
                  {"name", fmt::format("{} {}", planet.name, set.layer.name())},
                  {"tiles", {set.url + slash + "{z}/{x}/{y}.png"}},
                  {"scheme", "xyz"},
                  {"format", "png"},
                  {"minzoom", set.min_zoom},
                  {"maxzoom", set.max_zoom},
                  {"bounds", bounds_of(set)},
                  {"center",
                   {rounded_deg(std::remainder((box.west + box.east) / 2, 360)),
                    rounded_deg((box.south + box.north) / 2), set.first_zoom}},
                  {"tileSize", set.grid.tile_px}};
    if (!set.layer.picture) tilejson["encoding"] = "terrarium";
    tilejson["terrella"] = own_facts(planet, set);
    return tilejson;
}

}  // namespace terrella
