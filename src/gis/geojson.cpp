// GDAL's own writer names only coordinate systems from a registry, so its readers would take these
// planets for Earth. They do accept a description in full, which is why the file is written here.
#include "gis/geojson.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/atomic_file.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "gis/gdal_support.h"
#include "gis/polygons.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

/// How many parts of each unit are kept.
struct Precision {
    double degree, metre, kilometre;
};

Precision precision_of(bool is_in_window) {
    return is_in_window ? Precision{1e8, 1e3, 1e5} : Precision{1e5, 1e2, 1e2};
}

double rounded(double value, double parts) {
    return std::round(value * parts) / parts;
}

struct Vertex {
    LatLon place;
    double height_m = 0;
};

using Line = std::vector<Vertex>;

/// In as many parts as it takes not to cross ±180°.
std::vector<Line> cut(const Line& line) {
    std::vector<Line> parts{{line.front()}};
    const auto add = [&](Vertex next) {
        const Vertex last = parts.back().back();
        if (std::abs(next.place.lon_deg - last.place.lon_deg) > 180) {
            const double edge_deg = std::copysign(180.0, last.place.lon_deg);
            const double step_deg = next.place.lon_deg + 2 * edge_deg - last.place.lon_deg;
            const double share = step_deg == 0 ? 0 : (edge_deg - last.place.lon_deg) / step_deg;
            const double lat_deg = mix(last.place.lat_deg, next.place.lat_deg, share);
            const double height_m = mix(last.height_m, next.height_m, share);
            parts.back().push_back({{lat_deg, edge_deg}, height_m});
            parts.push_back({{{lat_deg, -edge_deg}, height_m}});
        }
        parts.back().push_back(next);
    };
    for (std::size_t i = 1; i < line.size(); ++i) {
        for (const auto& [share, place] : places_between(line[i - 1].place, line[i].place)) {
            add({place, mix(line[i - 1].height_m, line[i].height_m, share)});
        }
        add(line[i]);
    }
    return parts;
}

/// Of a single part, or of several. Null if there are none.
Json geometry_of(const std::string& type, Json parts) {
    if (parts.empty()) return nullptr;
    if (parts.size() == 1) return {{"type", type}, {"coordinates", std::move(parts[0])}};
    return {{"type", "Multi" + type}, {"coordinates", std::move(parts)}};
}

Json geometry_of(const Line& line, bool has_heights, Precision precision) {
    Json parts = Json::array();
    for (const Line& part : cut(line)) {
        Json positions = Json::array();
        for (const Vertex& vertex : part) {
            Json position{rounded(vertex.place.lon_deg, precision.degree),
                          rounded(vertex.place.lat_deg, precision.degree)};
            if (!positions.empty() && positions.back()[0] == position[0] &&
                positions.back()[1] == position[1])
                continue;
            if (has_heights) position.push_back(rounded(vertex.height_m, precision.metre));
            positions.push_back(std::move(position));
        }
        if (positions.size() > 1) parts.push_back(std::move(positions));
    }
    return geometry_of("LineString", std::move(parts));
}

double length_km(const Line& line, const Planet& planet, Precision precision) {
    double sum_rad = 0;
    Vec3 from = direction_of(line.front().place);
    for (const Vertex& vertex : line) {
        const Vec3 to = direction_of(vertex.place);
        sum_rad += std::atan2(length(cross(from, to)), dot(from, to));
        from = to;
    }
    return rounded(sum_rad * planet.radius_m / 1000, precision.kilometre);
}

Json crs_of(const Planet& planet, const Path& path) {
    const GdalErrors errors(path, "cannot describe the planet's sphere");
    char* text = nullptr;
    const OGRErr failure = sphere_of(planet).exportToWkt(&text);
    const std::unique_ptr<char, decltype(&VSIFree)> wkt(text, VSIFree);
    errors.check(failure == OGRERR_NONE ? CE_None : CE_Failure);
    return {{"type", "name"}, {"properties", {{"name", wkt.get()}}}};
}

/// Its members as text, which takes far less memory than their tree. Empty if nothing of it is left.
std::string feature_of(const Json& properties, const Json& geometry) {
    if (geometry.is_null()) return {};
    return fmt::format(R"("properties":{},"geometry":{})", properties.dump(), geometry.dump());
}

template <class Make>
auto make_each(std::size_t count, const Make& make) {
    std::vector<decltype(make(0))> made(count);
    parallel_runs(count, 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) made[i] = make(i);
    });
    return made;
}

void write_features(std::string_view name, std::span<const std::string> features, const Planet& planet,
                    const Path& path) {
    std::string text =
        fmt::format(R"({{"type":"FeatureCollection","name":"{}","format":1,"crs":{},"features":[)", name,
                    crs_of(planet, path).dump(-1, ' ', false, Json::error_handler_t::replace));
    std::size_t id = 0;
    for (const std::string& feature : features) {
        if (feature.empty()) continue;
        text += id == 0 ? "\n" : ",\n";
        text += fmt::format(R"({{"type":"Feature","id":{},{}}})", id++, feature);
    }
    text += "\n]}\n";
    write_text(path, text);
}

}  // namespace

void write_rivers_geojson(std::span<const River> rivers, const Planet& planet, const Path& path,
                          bool is_in_window) {
    const Precision precision = precision_of(is_in_window);
    const auto features = make_each(rivers.size(), [&](std::size_t index) {
        const River& river = rivers[index];
        Line line;
        for (const RiverPoint& point : river.points)
            line.push_back({place_of(point.direction), point.height_m});
        return feature_of({{"discharge_m3_s", rounded(river.points.back().discharge_m3_s, 1000)},
                           {"width_m", rounded(river_width_m(river.points.back().discharge_m3_s), 100)},
                           {"length_km", length_km(line, planet, precision)},
                           {"mouth", mouth_names[to_size(river.mouth)]},
                           {"major", river.is_major}},
                          geometry_of(line, true, precision));
    });
    write_features("rivers", features, planet, path);
}

void write_lakes_geojson(std::span<const Lake> lakes, const Frame& frame, const Planet& planet,
                         const Path& path) {
    const Precision precision = precision_of(frame.window().has_value());
    auto sized = make_each(lakes.size(), [&](std::size_t index) {
        double area_km2 = 0;
        Json parts = Json::array();
        for (const Polygon& polygon : polygons_of(lakes[index].rings, frame, precision.degree)) {
            area_km2 += area_of(polygon) * square(planet.radius_m / 1000);
            Json& rings = parts.emplace_back();
            for (const std::vector<LatLon>& ring : polygon) {
                Json& positions = rings.emplace_back();
                for (const LatLon place : ring) positions.push_back({place.lon_deg, place.lat_deg});
            }
        }
        return std::pair(area_km2, feature_of({{"level_m", rounded(lakes[index].level_m, precision.metre)},
                                               {"area_km2", rounded(area_km2, 10 * precision.kilometre)}},
                                              geometry_of("Polygon", std::move(parts))));
    });
    std::ranges::sort(sized, std::greater());
    std::vector<std::string> features(sized.size());
    std::ranges::transform(sized, features.begin(), [](auto& lake) { return std::move(lake.second); });
    write_features("lakes", features, planet, path);
}

void write_coast_geojson(std::span<const std::vector<Spot>> lines, const Frame& frame, const Planet& planet,
                         const Path& path) {
    const Precision precision = precision_of(frame.window().has_value());
    const auto features = make_each(lines.size(), [&](std::size_t index) {
        Line line;
        for (const Spot spot : lines[index]) line.push_back({frame.place_at(spot)});
        return feature_of({{"length_km", length_km(line, planet, precision)}},
                          geometry_of(line, false, precision));
    });
    write_features("coast", features, planet, path);
}

}  // namespace terrella
