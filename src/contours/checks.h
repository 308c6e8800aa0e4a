#pragma once

#include <string>
#include <vector>

#include "terrain/contours.h"

namespace terrella {

/// Warnings, with feature and place, of contours that cross, of one point given two heights, and of
/// lines that were stream-digitised. The first few of each kind are named, and the rest counted.
std::vector<std::string> check_contours(const Contours& contours);

/// "hill.gpkg, feature 7, at lat 12.5, lon -40".
std::string describe_point(const Contours& contours, std::size_t point);

}  // namespace terrella
