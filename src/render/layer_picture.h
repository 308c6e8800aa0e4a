#pragma once

#include <string_view>
#include <variant>

#include "render/window_map.h"

namespace terrella {

/// What a map shows: the ground in one of its styles, or a data layer in false colour.
using MapLayer = std::variant<MapStyle, Layer>;

/// Throws a `UsageError` that lists the names, if there is no such layer.
MapLayer find_map_layer(std::string_view name);

/// The whole planet, equirectangular and half as high as wide. A data layer has the same colours on
/// every planet, and a key to them. `terrain` must outlive the picture.
Picture layer_picture(const Terrain& terrain, MapLayer layer, std::size_t width);

/// The same in a window, where a data layer also has a graticule, title, scale and locator.
Picture layer_picture(const Terrain& terrain, MapLayer layer, const Window& window,
                      std::optional<ContourLines> contours);

/// Whether a window's map of this layer can have contour lines.
bool takes_contours(MapLayer layer);

}  // namespace terrella
