#pragma once

#include <span>
#include <vector>

#include "sphere/frame.h"

namespace terrella {

/// Closed rings: an outer one that runs anticlockwise, and then holes that run clockwise.
using Polygon = std::vector<std::vector<LatLon>>;

/// The part of a frame that lies inside an odd number of `rings`, as polygons that are valid in longitude and
/// latitude: cut at ±180°, and closed along ±90° round a pole. Angles are whole multiples of 1 / `parts`.
std::vector<Polygon> polygons_of(std::span<const std::vector<Spot>> rings, const Frame& frame, double parts);

/// On the unit sphere.
double area_of(const Polygon& polygon);

/// The places to put between two others near a pole, where a short step turns through much longitude, so
/// that straight lines on a map follow the ground. Each comes with its share of the way.
std::vector<std::pair<double, LatLon>> places_between(LatLon from, LatLon to);

}  // namespace terrella
