#pragma once

#include "render/ink.h"
#include "terrain/data_layer.h"
#include "tiles/tile_place.h"

namespace terrella {

/// The way that a wind or current runs. A map's long arrows would be cut at the edges of tiles, so each of
/// these keeps to a small square of its own.
class TileArrows {
public:
    /// `terrain` must outlive it.
    TileArrows(const Terrain& terrain, DataLayer layer, int month);

    /// `band` is the whole tile.
    void draw(const TilePlace& place, Band& band) const;

private:
    [[nodiscard]] Ink ink_of(const TilePlace& place) const;

    const Terrain& terrain_;
    DataLayer layer_;
    int month_;
    /// That of the longest arrow, in every month.
    float top_speed_m_s_;
};

}  // namespace terrella
