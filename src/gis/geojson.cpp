// GDAL's own writer names only coordinate systems from a registry, so its readers would take these
// planets for Earth. They do accept a description in full, which is why the file is written here.
#include "gis/geojson.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/atomic_file.h"
#include "base/numbers.h"
#include "gis/gdal_support.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value, double parts) {
    return std::round(value * parts) / parts;
}

Json position(LatLon place, double height_m) {
    return {rounded(place.lon_deg, 1e5), rounded(place.lat_deg, 1e5), rounded(height_m, 100)};
}

Json geometry_of(const River& river) {
    Json parts = Json::array({Json::array()});
    LatLon last;
    double last_height_m = 0;
    for (const RiverPoint& point : river.points) {
        const LatLon place = place_of(point.direction.as<double>());
        const double height_m = point.height_m;
        if (!parts.back().empty() && std::abs(place.lon_deg - last.lon_deg) > 180) {
            const double edge_deg = std::copysign(180.0, last.lon_deg);
            const double step_deg = place.lon_deg + 2 * edge_deg - last.lon_deg;
            const double share = step_deg == 0 ? 0 : (edge_deg - last.lon_deg) / step_deg;
            const double lat_deg = mix(last.lat_deg, place.lat_deg, share);
            const double edge_height_m = mix(last_height_m, height_m, share);
            parts.back().push_back(position({lat_deg, edge_deg}, edge_height_m));
            parts.push_back(Json::array({position({lat_deg, -edge_deg}, edge_height_m)}));
        }
        parts.back().push_back(position(place, height_m));
        last = place;
        last_height_m = height_m;
    }
    if (parts.size() == 1) return {{"type", "LineString"}, {"coordinates", std::move(parts[0])}};
    return {{"type", "MultiLineString"}, {"coordinates", std::move(parts)}};
}

double length_rad(const River& river) {
    double sum = 0;
    for (std::size_t i = 1; i < river.points.size(); ++i) {
        const Vec3 from = river.points[i - 1].direction.as<double>();
        const Vec3 to = river.points[i].direction.as<double>();
        sum += std::atan2(length(cross(from, to)), dot(from, to));
    }
    return sum;
}

Json feature_of(const River& river, std::size_t id, double radius_m) {
    return {{"type", "Feature"},
            {"id", id},
            {"properties",
             {{"discharge_m3_s", rounded(river.points.back().discharge_m3_s, 1000)},
              {"length_km", rounded(length_rad(river) * radius_m / 1000, 100)},
              {"mouth", mouth_names[to_size(river.mouth)]},
              {"major", river.is_major}}},
            {"geometry", geometry_of(river)}};
}

Json crs_of(const Planet& planet, const Path& path) {
    const GdalErrors errors(path, "cannot describe the planet's sphere");
    char* text = nullptr;
    const OGRErr failure = sphere_of(planet).exportToWkt(&text);
    const std::unique_ptr<char, decltype(&VSIFree)> wkt(text, VSIFree);
    errors.check(failure == OGRERR_NONE ? CE_None : CE_Failure);
    return {{"type", "name"}, {"properties", {{"name", wkt.get()}}}};
}

}  // namespace

void write_rivers_geojson(std::span<const River> rivers, const Planet& planet, const Path& path) {
    std::string text =
        fmt::format(R"({{"type":"FeatureCollection","name":"rivers","format":1,"crs":{},"features":[)",
                    crs_of(planet, path).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (std::size_t id = 0; id < rivers.size(); ++id) {
        text += id == 0 ? "\n" : ",\n";
        text += feature_of(rivers[id], id, planet.radius_m).dump();
    }
    text += "\n]}\n";
    write_text(path, text);
}

}  // namespace terrella
