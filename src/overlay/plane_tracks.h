// Where the human layer falls on a map.
#pragma once

#include "render/map_plane.h"
#include "settlements/human_layer.h"

namespace terrella {

using Polyline = std::vector<Spot>;

/// Nothing if it is off the map.
std::optional<Spot> spot_on(const MapPlane& plane, LatLon place);

/// The pieces that show, in steps of a few pixels. In a window, they run on a little past its edges.
std::vector<Polyline> lines_on(const MapPlane& plane, const Track& track);

inline double distance_px(Spot a, Spot b) {
    return std::sqrt(square(a.x - b.x) + square(a.y - b.y));
}

/// How far along the line each of its spots is.
std::vector<double> distances_along(const Polyline& line);
Spot spot_at(const Polyline& line, std::span<const double> distances, double along_px);

}  // namespace terrella
