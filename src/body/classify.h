// What physics says of a body from the values that were given.
#pragma once

#include <string>
#include <vector>

#include "body/body.h"

namespace terrella {

/// Temperate, unless its size, warmth, air or water rule that out. Its star must have been derived.
PlanetClass class_by_physics(const Body& body);

/// False if neither its radius nor its mass is given.
bool is_giant_by_size(const Body& body);

/// The usual radius for a mass, in Earths.
double usual_radius_earths(double mass_earths);

/// Given values of a derived body that can hardly be true together, as when a unit was mistaken.
std::vector<std::string> doubts_about(const Body& body);

}  // namespace terrella
