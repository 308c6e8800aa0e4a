#pragma once

#include <string_view>
#include <variant>

#include "gis/map_projection.h"
#include "render/window_map.h"
#include "terrain/data_layer.h"

namespace terrella {

/// What a map shows: the ground in one of its styles, or a data layer in false colour.
using MapLayer = std::variant<MapStyle, DataLayer>;

/// Takes the usual spellings. Throws a `UsageError` that lists the names, if there is no such layer.
MapLayer find_map_layer(std::string_view name);
std::string_view name_of(MapLayer layer);

/// The whole planet, or for some projections half of it. An equirectangular map is half as high as wide, and
/// others are as high as their outline, title and key need. `terrain` must outlive the picture.
Picture layer_picture(const Terrain& terrain, MapLayer layer, int month, const Projection& projection,
                      std::size_t width, const Overprint& overprint = {});

/// The same in a window.
Picture layer_picture(const Terrain& terrain, MapLayer layer, int month, const Window& window,
                      std::optional<ContourLines> contours, const Overprint& overprint = {});

/// Whether a window's map of this layer can have contour lines.
bool takes_contours(MapLayer layer);

/// Whether it is for people to read, and not a texture of numbers.
bool takes_overprint(MapLayer layer);

}  // namespace terrella
