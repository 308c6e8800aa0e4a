#include "overlay/plane_tracks.h"

#include "render/projected_plane.h"
#include "settlements/tracks.h"
#include "sphere/clip.h"

namespace terrella {
namespace {

constexpr double step_px = 5;

/// Divides arcs finely, and leaves out what is far from the map.
class Divider {
public:
    explicit Divider(const MapPlane& plane) {
        const Window* window = plane.window();
        if (window == nullptr) {
            step_rad_ = step_px * pi / to_double(plane.width());
            return;
        }
        middle_ = window->middle();
        step_rad_ = step_px * window->spacing_m() / window->radius_m();
        reach_rad_ = (0.75 * window->width_m()) / window->radius_m();
    }

    std::vector<Track> runs_of(const Track& track) && {
        for (std::size_t i = 1; i < track.size(); ++i) follow(track[i - 1], track[i]);
        return std::move(runs_);
    }

private:
    void follow(Vec3 from, Vec3 to) {
        const double arc_rad = angle_rad_between(from, to);
        if (arc_rad == 0 || angle_rad_between(middle_, from) > reach_rad_ + arc_rad) return;
        // A projection bends lines sharply near its poles.
        const double stretch = reach_rad_ < pi ? 1 : std::max(std::hypot(from.x, from.y), 0.02);
        if (arc_rad > step_rad_ * stretch) {
            const Vec3 half = along_arc(from, to, 0.5);
            follow(from, half);
            follow(half, to);
            return;
        }
        if (runs_.empty() || runs_.back().back() != from) runs_.push_back({from});
        runs_.back().push_back(to);
    }

    Vec3 middle_{0, 0, 1};
    double reach_rad_ = pi;
    double step_rad_ = 0;
    std::vector<Track> runs_;
};

void add_lines(const MapPlane& plane, const Track& run, std::vector<Polyline>& lines) {
    if (const auto* projected = dynamic_cast<const ProjectedPlane*>(&plane)) {
        for (const TracedLine& piece : projected->trace(run)) {
            Polyline& line = lines.emplace_back();
            for (const TracedPoint& point : piece) line.push_back(point.spot);
        }
        return;
    }
    Polyline spots;
    for (const Vec3 direction : run) spots.push_back(plane.window()->spot_of(direction));
    const double side_px = to_double(plane.width());
    for (const Stretch stretch :
         stretches_within(spots, {-0.02 * side_px, -0.02 * side_px}, {1.02 * side_px, 1.02 * side_px})) {
        Polyline& line = lines.emplace_back();
        for (const double stop : stretch.stops()) line.push_back(spot_along(spots, stop));
    }
}

}  // namespace

std::optional<Spot> spot_on(const MapPlane& plane, LatLon place) {
    if (const Window* window = plane.window()) {
        const Spot spot = window->spot_of(direction_of(place));
        return !std::isnan(spot.x) && plane.inset_px(spot) >= 0 ? std::optional(spot) : std::nullopt;
    }
    // A speck of a line shows even if the place is on the map's very edge.
    constexpr double speck_deg = 1e-4;
    const double lat_deg = std::clamp(place.lat_deg, speck_deg - 90, 90 - speck_deg);
    const double inward_deg = std::copysign(speck_deg, -place.lon_deg);
    std::vector<Polyline> lines;
    add_lines(plane,
              {direction_of({lat_deg, place.lon_deg + inward_deg / 2}),
               direction_of({lat_deg, place.lon_deg + inward_deg})},
              lines);
    return lines.empty() ? std::nullopt : std::optional(lines[0][0]);
}

std::vector<Polyline> lines_on(const MapPlane& plane, const Track& track) {
    std::vector<Polyline> lines;
    for (const Track& run : Divider(plane).runs_of(track)) add_lines(plane, run, lines);
    return lines;
}

std::vector<double> distances_along(const Polyline& line) {
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < line.size(); ++i)
        distances.push_back(distances.back() + distance_px(line[i - 1], line[i]));
    return distances;
}

Spot spot_at(const Polyline& line, std::span<const double> distances, double along_px) {
    const std::size_t end =
        to_size(std::upper_bound(distances.begin() + 1, distances.end() - 1, along_px) - distances.begin());
    const double share =
        std::clamp((along_px - distances[end - 1]) / (distances[end] - distances[end - 1] + 1e-12), 0.0, 1.0);
    return {mix(line[end - 1].x, line[end].x, share), mix(line[end - 1].y, line[end].y, share)};
}

}  // namespace terrella
