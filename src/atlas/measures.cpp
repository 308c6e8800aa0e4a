#include "atlas/measures.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "atlas/replies.h"
#include "base/numbers.h"
#include "engines/engine.h"
#include "export/climate_report.h"

namespace terrella {
namespace {

using Json = nlohmann::ordered_json;

/// With the digits that `terrella sample` prints.
double in_thousandths(double value) {
    return std::stod(fmt::format("{:.3f}", value)) + 0.0;
}

double angle_between(Vec3 from, Vec3 to) {
    return std::atan2(length(cross(from, to)), dot(from, to));
}

std::vector<Vec3> path_of(const HttpRequest& request) {
    constexpr std::size_t most_points = 200;
    std::vector<double> numbers;
    for (const auto part : std::views::split(request.parameter("path").value_or(""), ',')) {
        const double most_deg = numbers.size() % 2 == 0 ? 90 : 360;
        numbers.push_back(number_of("path", {part.begin(), part.end()}, -most_deg, most_deg));
    }
    if (numbers.size() % 2 != 0 || numbers.size() < 4 || numbers.size() > 2 * most_points)
        throw UsageError(
            fmt::format("path: expected LAT,LON,LAT,LON and so on, for 2 to {} points", most_points));
    std::vector<Vec3> points;
    for (std::size_t at = 0; at < numbers.size(); at += 2) {
        points.push_back(direction_of({numbers[at], numbers[at + 1]}));
        if (at > 0 && angle_between(points.end()[-2], points.back()) > pi - 1e-6)
            throw UsageError(
                "path: no one way is the shortest between opposite points; add one between them");
    }
    return points;
}

/// `angle_rad` of the way along the great circle.
Vec3 towards(Vec3 from, Vec3 to, double angle_rad) {
    return normalized(from * std::cos(angle_rad) +
                      normalized(cross(cross(from, to), from)) * std::sin(angle_rad));
}

}  // namespace

std::string place_json(const OpenBody& body, const HttpRequest& request) {
    const LatLon place{required_number(request, "lat", -90, 90), required_number(request, "lon", -360, 360)};
    Directions here(1);
    here.set(0, direction_of(place));
    float height_m = 0;
    body.terrain().heights(here, 0, {&height_m, 1});
    Json json{{"lat_deg", place.lat_deg},
              {"lon_deg", std::remainder(place.lon_deg, 360)},
              {"height_m", in_thousandths(height_m)},
              {"is_sea", body.planet().has_shores() && height_m <= 0},
              {"climate", nullptr}};
    if (body.has_climate()) {
        const PlaceClimate climate(body.terrain(), place);
        json["is_sea"] = climate.is_sea;
        json["climate"] = Json::parse(climate_json(climate));
    }
    return json_text(json);
}

std::string profile_json(const OpenBody& body, const HttpRequest& request) {
    if (!body.has_ground())
        throw UsageError(body.planet().name + " is a giant, and has no ground to measure");
    const std::vector<Vec3> points = path_of(request);
    const std::size_t count = to_size(whole_parameter(request, "samples", 2, 4096).value_or(256));
    std::vector<double> reached_rad{0};
    for (std::size_t leg = 0; leg + 1 < points.size(); ++leg)
        reached_rad.push_back(reached_rad.back() + angle_between(points[leg], points[leg + 1]));

    const double radius_m = body.planet().radius_m;
    const double step_rad = reached_rad.back() / to_double(count - 1);
    Json json{{"length_m", in_thousandths(reached_rad.back() * radius_m)}};
    Directions directions(count);
    for (std::size_t i = 0, leg = 0; i < count; ++i) {
        const double along_rad = step_rad * to_double(i);
        while (leg + 2 < points.size() && along_rad > reached_rad[leg + 1]) ++leg;
        directions.set(i, towards(points[leg], points[leg + 1], along_rad - reached_rad[leg]));
        const LatLon place = place_of(directions[i]);
        json["distance_m"].push_back(in_thousandths(along_rad * radius_m));
        json["lat_deg"].push_back(in_millionths(place.lat_deg));
        json["lon_deg"].push_back(in_millionths(place.lon_deg));
    }
    std::vector<float> heights_m(count);
    body.terrain().heights(directions, step_rad * radius_m, heights_m);
    for (const float height_m : heights_m) json["height_m"].push_back(in_thousandths(height_m));
    return json_text(json);
}

}  // namespace terrella
