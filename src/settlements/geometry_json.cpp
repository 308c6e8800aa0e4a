#include "settlements/geometry_json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/numbers.h"
#include "gis/map_lines.h"
#include "gis/polygons.h"
#include "settlements/tracks.h"

namespace terrella {
namespace {

constexpr double degree_parts = 1e7;

Vec3 direction_in(const Json& point) {
    return direction_of(place_in(point));
}

bool is_same_place(const Json& a, const Json& b) {
    return length(direction_in(a) - direction_in(b)) < radians(10 / degree_parts);
}

/// Whether the straight side on the map keeps within a two-hundredth of its length of the great circle.
bool is_nearly_arc(LatLon from, LatLon to) {
    const Vec3 a = direction_of(from);
    const Vec3 b = direction_of(to);
    return std::abs(to.lon_deg - from.lon_deg) <= 90 &&
           std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
               const Vec3 on_map =
                   direction_of({mix(from.lat_deg, to.lat_deg, share), mix(from.lon_deg, to.lon_deg, share)});
               return std::abs(dot(on_map, normalized(cross(a, b)))) <= length(b - a) / 200 + 1e-9;
           });
}

bool suits_map(const Json& points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const LatLon from = place_in(points[i - 1]);
        const LatLon to = place_in(points[i]);
        if (std::max(from.lon_deg, to.lon_deg) > 180 || !is_nearly_arc(from, to)) return false;
    }
    return true;
}

std::vector<Line> laid_on_map(const Track& track) {
    const auto course = [&](double stop) {
        const std::size_t side = std::min(to_size(stop), track.size() - 2);
        const LatLon place = place_of(along_arc(track[side], track[side + 1], stop - to_double(side)));
        return Position{place.lon_deg, place.lat_deg};
    };
    return lay_on_map(course, track.size(), degree_parts);
}

Json coordinates_of(const std::vector<Line>& lines) {
    Json all = Json::array();
    for (const Line& line : lines) {
        Json& points = all.emplace_back();
        for (const Position& position : line) points.push_back({position.lon_deg, position.lat_deg});
    }
    return all;
}

Json geometry_with(const std::string& type, const Json& parts) {
    const bool is_single = parts.size() == 1;
    return {{"type", is_single ? type : "Multi" + type}, {"coordinates", is_single ? parts[0] : parts}};
}

Json road_geometry(const Json& points) {
    return geometry_with("LineString", suits_map(points) ? Json::array({points})
                                                         : coordinates_of(laid_on_map(track_in(points))));
}

Json region_geometry(const Json& shape) {
    const std::vector<Track> rings = rings_in(shape);
    Json outline = shape["points"];
    if (!is_alike(outline.front(), outline.back())) outline.push_back(Json(outline.front()));
    if (rings.size() == 1 && suits_map(outline)) {
        if (direction_in(outline[1]) != rings[0][1]) std::reverse(outline.begin(), outline.end());
        return geometry_with("Polygon", Json::array({Json::array({outline})}));
    }
    std::vector<Line> borders;
    for (const Track& ring : rings) std::ranges::move(laid_on_map(ring), std::back_inserter(borders));
    Json parts = Json::array();
    if (!borders.empty()) {
        for (const Polygon& polygon : polygons_within(borders, degree_parts))
            parts.push_back(coordinates_of(polygon));
    }
    return geometry_with("Polygon", parts);
}

const Json& list_in(const Json& value) {
    if (!value.is_array())
        throw Error(fmt::format("expected a list of coordinates, not {}", excerpt_of(value)));
    return value;
}

Json checked_point(Json point) {
    if (list_in(point).size() < 2 || !number_in(point[0]) || !number_in(point[1]))
        throw Error(fmt::format("expected [longitude, latitude], not {}", excerpt_of(point)));
    const auto [lat_deg, lon_deg] = place_in(point);
    // Reprojected data often passes the map's edge by a hair.
    constexpr double slack_deg = 1e-6;
    if (std::abs(lat_deg) > 90 + slack_deg || std::abs(lon_deg) > 360) {
        throw Error(fmt::format("{} is not [longitude, latitude] in degrees; save the layer in those",
                                excerpt_of(point)));
    }
    if (std::abs(lat_deg) > 90) point[1] = std::copysign(90.0, lat_deg);
    if (lon_deg < -180) point[0] = lon_deg < -180 - slack_deg ? lon_deg + 360 : -180;
    return point;
}

/// Adds the points that great circles need to follow a side that is straight on the map, short of its ends.
void add_between(LatLon from, LatLon to, int halvings, Json& points) {
    if (halvings == 12 || is_nearly_arc(from, to)) return;
    const LatLon middle{(from.lat_deg + to.lat_deg) / 2, (from.lon_deg + to.lon_deg) / 2};
    add_between(from, middle, halvings + 1, points);
    points.push_back(
        {rounded(std::remainder(middle.lon_deg, 360), degree_parts), rounded(middle.lat_deg, degree_parts)});
    add_between(middle, to, halvings + 1, points);
}

Json line_in(const Json& coordinates, const Warn& warn) {
    Json points = Json::array();
    for (const Json& given : list_in(coordinates)) {
        Json point = checked_point(given);
        if (!points.empty()) {
            const LatLon from = place_in(points.back());
            LatLon to = place_in(point);
            const double east_deg = to.lon_deg - from.lon_deg;
            if (std::abs(east_deg) > 180 && std::abs(east_deg) != 360 &&
                std::abs(from.lat_deg + to.lat_deg) != 180) {
                warn(
                    "a side spans more than 180° of longitude, and is taken to go the short way, across "
                    "±180°");
                to.lon_deg = from.lon_deg + std::remainder(east_deg, 360);
            }
            add_between(from, to, 0, points);
        }
        points.push_back(std::move(point));
    }
    return points;
}

bool is_on_edge(const Json& point) {
    const auto [lat_deg, lon_deg] = place_in(point);
    return std::abs(std::abs(lon_deg) - 180) < 1e-6 || std::abs(lat_deg) == 90;
}

/// Joins each piece that ends on the map's edge to one that starts there.
std::vector<Json> joined(std::vector<Json> pieces) {
    for (Json& piece : pieces) {
        while (!piece.empty() && is_on_edge(piece.back()) && !is_same_place(piece.front(), piece.back())) {
            const auto next = std::ranges::find_if(pieces, [&](const Json& other) {
                return &other != &piece && !other.empty() && is_same_place(other.front(), piece.back());
            });
            if (next == pieces.end()) break;
            piece.insert(piece.end(), next->begin() + 1, next->end());
            next->clear();
        }
    }
    std::erase_if(pieces, [](const Json& piece) { return piece.empty(); });
    return pieces;
}

/// A ring without the sides that run along the map's edge.
void add_pieces(const Json& ring, std::vector<Json>& pieces) {
    const std::size_t first = pieces.size();
    bool is_drawing = false;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const bool was_drawing = std::exchange(is_drawing, !is_on_edge(ring[i - 1]) || !is_on_edge(ring[i]));
        if (is_drawing && !was_drawing) pieces.push_back(Json::array({ring[i - 1]}));
        if (is_drawing) pieces.back().push_back(ring[i]);
    }
    if (pieces.size() > first + 1 && !is_on_edge(ring[0])) {
        pieces.back().insert(pieces.back().end(), pieces[first].begin() + 1, pieces[first].end());
        pieces[first].clear();
    }
}

Line positions_in(const Json& points) {
    Line line;
    for (const Json& point : points) line.push_back({place_in(point).lon_deg, place_in(point).lat_deg});
    return line;
}

Json region_shape(const Json& polygons, const Warn& warn) {
    std::vector<Json> rings;
    std::vector<Json> pieces;
    double area = 0;
    for (const Json& polygon : polygons) {
        for (const Json& coordinates : list_in(polygon)) {
            Json closed = list_in(coordinates);
            if (closed.empty()) continue;
            if (!is_alike(closed.front(), closed.back())) closed.push_back(Json(closed.front()));
            Json ring = rings.emplace_back(line_in(closed, warn));
            // Pieces join end to start only if all have the region on the same side.
            const double signed_area = area_of({{positions_in(ring)}});
            const bool is_outer = &coordinates == &polygon[0];
            if ((signed_area > 0) != is_outer) std::reverse(ring.begin(), ring.end());
            area += is_outer ? std::abs(signed_area) : -std::abs(signed_area);
            add_pieces(ring, pieces);
        }
    }
    if (rings.empty()) return {};
    if (area > 2 * pi)
        warn("covers more than half the planet, and a region is the smaller side of its border");
    pieces = joined(std::move(pieces));
    // A region that merely borders on ±180° has nothing beyond to be joined to.
    const auto is_closed = [](const Json& piece) {
        return piece.size() > 3 && is_same_place(piece.front(), piece.back());
    };
    const auto meets_edge = [](const Json& ring) {
        return std::any_of(ring.begin(), ring.end(), is_on_edge);
    };
    if (!pieces.empty() && std::ranges::all_of(pieces, is_closed) && std::ranges::any_of(rings, meets_edge))
        rings = std::move(pieces);
    for (Json& ring : rings) ring.erase(ring.size() - 1);
    Json shape{{"points", rings[0]}};
    if (rings.size() > 1) shape["more_rings"] = std::vector(rings.begin() + 1, rings.end());
    return shape;
}

Json place_shape(const Json& coordinates) {
    const Json point = checked_point(coordinates);
    Json shape{{"lon", point[0]}, {"lat", point[1]}};
    if (point.size() > 2 && number_in(point[2])) shape["height_m"] = point[2];
    return shape;
}

}  // namespace

bool is_shape_key(List list, const std::string& key) {
    if (holds_places(list)) return key == "lon" || key == "lat";
    return key == "points" || (key == "more_rings" && list == List::regions);
}

Json geometry_of(List list, const Json& shape) {
    if (list == List::roads) return road_geometry(shape["points"]);
    if (list == List::regions) return region_geometry(shape);
    Json point = Json::array({shape["lon"], shape["lat"]});
    if (const double lon_deg = place_in(point).lon_deg; lon_deg > 180)
        point[0] = rounded(lon_deg - 360, 1e10);
    if (number_in(member(shape, "height_m"))) point.push_back(shape["height_m"]);
    return geometry_with("Point", Json::array({point}));
}

std::vector<ListedShape> shapes_of(const Json& geometry, const Warn& warn) {
    const Json& type = member(geometry, "type");
    std::vector<ListedShape> shapes;
    if (type == "GeometryCollection") {
        for (const Json& part : member(geometry, "geometries"))
            std::ranges::move(shapes_of(part, warn), std::back_inserter(shapes));
        return shapes;
    }
    const auto parts_of = [&](const std::string& single) {
        const Json& coordinates = member(geometry, "coordinates");
        if (type == "Multi" + single) return list_in(coordinates);
        return type == single && !list_in(coordinates).empty() ? Json::array({coordinates}) : Json::array();
    };
    if (!geometry.contains("coordinates"))
        throw Error(fmt::format("expected a geometry with coordinates, not {}", excerpt_of(geometry)));
    for (const Json& point : parts_of("Point")) shapes.push_back({List::settlements, place_shape(point)});
    std::vector<Json> lines;
    for (const Json& line : parts_of("LineString")) lines.push_back(line_in(line, warn));
    for (const Json& line : joined(std::move(lines))) shapes.push_back({List::roads, {{"points", line}}});
    if (Json region = region_shape(parts_of("Polygon"), warn); !region.is_null())
        shapes.push_back({List::regions, std::move(region)});
    for (const auto& [list, shape] : shapes) check_shape(list, shape);
    return shapes;
}

}  // namespace terrella
