// Lines and rings of great circles on the unit sphere.
#pragma once

#include <span>

#include "settlements/human_layer.h"

namespace terrella {

double angle_rad_between(Vec3 a, Vec3 b);

/// `share` of the way along the great circle. Opposite points are joined by way of the north.
Vec3 along_arc(Vec3 from, Vec3 to, double share);

/// Whether `point` is on the smaller side of any odd number of these closed rings.
bool encloses(std::span<const Track> rings, Vec3 point);

/// Closes each ring, and turns it so that what they enclose is on its left.
std::vector<Track> oriented(std::vector<Track> rings);

}  // namespace terrella
