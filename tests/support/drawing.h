#pragma once

#include <vector>

#include "base/numbers.h"
#include "contours/contour_terrain.h"

namespace terrella::test {

/// Contours, made line by line. Features count from 1.
struct Drawing {
    Contours contours{"drawing", {}, {}, {}};
    std::vector<std::string> warnings;

    Drawing& line(double height_m, const std::vector<LatLon>& places) {
        contours.lines.push_back({to_int(contours.lines.size()) + 1, contours.points.size(), places.size()});
        for (const LatLon place : places) contours.points.push_back({place, height_m});
        contours.range.add(height_m);
        return *this;
    }

    /// A closed small circle.
    Drawing& ring(double height_m, LatLon centre, double radius_deg, int corners, double phase_rad = 0) {
        const Vec3 up = direction_of(centre);
        const Compass<double> compass(up);
        std::vector<LatLon> places;
        for (int corner = 0; corner <= corners; ++corner) {
            const double angle_rad = phase_rad + 2 * pi * (corner % corners) / corners;
            const Vec3 out = compass.east * std::cos(angle_rad) + compass.north * std::sin(angle_rad);
            places.push_back(
                place_of(up * std::cos(radians(radius_deg)) + out * std::sin(radians(radius_deg))));
        }
        return line(height_m, places);
    }

    /// Spot heights of up to 1000 m, within `reach_deg` of `centre` in latitude and longitude.
    Drawing& scatter(Key key, std::size_t count, LatLon centre, double reach_deg) {
        for (std::size_t index = 0; index < count; ++index) {
            const double lat_deg =
                centre.lat_deg + std::min(reach_deg, 89.0) * key[index]["lat"].between(-1, 1);
            line(key[index].below(1000),
                 {{lat_deg, centre.lon_deg + reach_deg * key[index]["lon"].between(-1, 1)}});
        }
        return *this;
    }

    std::unique_ptr<Terrain> terrain(ContourOptions options = {}) {
        Planet planet;
        planet.radius_m = 1e6;
        return contour_terrain(planet, contours, options,
                               [&](const std::string& text) { warnings.push_back(text); });
    }
};

inline std::vector<float> heights_at(const Terrain& terrain, const std::vector<Vec3>& points,
                                     double spacing_m = 0) {
    Directions directions(points.size());
    for (std::size_t index = 0; index < points.size(); ++index) directions.set(index, points[index]);
    std::vector<float> heights_m(points.size());
    terrain.heights(directions, spacing_m, heights_m);
    return heights_m;
}

inline float height_at(const Terrain& terrain, LatLon place) {
    return heights_at(terrain, {direction_of(place)})[0];
}

}  // namespace terrella::test
