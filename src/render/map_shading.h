#pragma once

#include "image/picture.h"
#include "render/map.h"
#include "render/palette.h"
#include "sphere/equirectangular.h"

namespace terrella {

/// What is the same for every tile of a map.
struct MapLook {
    MapStyle style;
    Equirectangular projection;
    Palette palette;
    bool is_all_ice;
    double radius_m;
    float exaggeration;
    /// Scales every line; it is 1 on a map 4096 wide.
    float pen_px;
    /// The width of coasts and the graticule, which grows more slowly so that they stay fine.
    float hairline_px;
};

/// Colours and lights one tile of `band`. `surface` covers the tile with its margin, and `rivers` is
/// the tile's `RiverInk`.
void shade_map_tile(const MapLook& look, Tile tile, const Surface& surface, std::span<const float> rivers,
                    Band& band);

}  // namespace terrella
