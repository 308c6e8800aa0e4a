// Between an entry's great circles and GeoJSON's geometry, whose sides are straight on a map of longitude and
// latitude, and which is cut at ±180° (RFC 7946).
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "base/error.h"
#include "settlements/document.h"

namespace terrella {

/// An entry's shape is an object of only the keys that say where it lies.
bool is_shape_key(List list, const std::string& key);

/// It keeps the shape's own points unless a side must be cut, or bent to follow its great circle.
Json geometry_of(List list, const Json& shape);

struct ListedShape {
    List list;
    Json shape;
};

/// Parts that were cut at ±180° or a pole are joined again, and other points and lines have a shape each.
/// Throws an `Error` if it is not a geometry.
std::vector<ListedShape> shapes_of(const Json& geometry, const Warn& warn);

}  // namespace terrella
