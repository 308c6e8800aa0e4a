#pragma once

#include <nlohmann/json_fwd.hpp>

#include "render/map_key.h"
#include "terrain/height_range.h"
#include "tiles/tile_cover.h"
#include "tiles/tile_layer.h"

namespace terrella {

/// All that a viewer needs to know of a pyramid.
struct TileSet {
    TileLayer layer;
    TileGrid grid;
    GeoBox box;
    int min_zoom = 0;
    int max_zoom = 0;
    /// Where a viewer should start.
    int first_zoom = 0;
    /// Of the folder, or empty.
    std::string url = {};
    MapKey key = {};
    /// Empty unless they are tiles of heights.
    HeightRange heights = {};
};

nlohmann::ordered_json legend_json(const MapKey& key);

/// Web viewers take every planet to be as wide as Earth. With this exaggeration, slopes are true.
double viewer_exaggeration(const Planet& planet, const TileLayer& layer);

/// TileJSON 3.0, with MapLibre's keys and our own. docs/tiles.md describes it.
nlohmann::ordered_json tilejson_of(const Planet& planet, const TileSet& set);

}  // namespace terrella
