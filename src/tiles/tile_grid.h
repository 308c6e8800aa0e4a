// Web map tiles. At each zoom, columns count east from 180° W and rows south from the top, as in XYZ URLs.
// Pixels are cell-centred, so neighbouring tiles share none.
#pragma once

#include <cstdint>

#include "sphere/window.h"

namespace terrella {

enum class TileScheme : std::uint8_t {
    /// One tile at zoom 0, which ends 85.05° from the equator.
    mercator,
    /// Longitude and latitude: two tiles at zoom 0, which reach the poles.
    geodetic,
    /// The same, with columns merged towards the poles so that tiles stay about square, as in OGC's GNOSIS
    /// grid. Only four tiles touch a pole.
    merged
};

struct XyzTile {
    int zoom = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// All the pixels of one zoom, as one raster. Merged tiles have one for each row.
class TileLevel {
public:
    static constexpr int deepest_zoom = 24;

    TileLevel(TileScheme scheme, std::size_t tile_px, int zoom, std::int64_t row = 0);

    /// In tiles.
    [[nodiscard]] std::int64_t columns() const { return columns_; }
    [[nodiscard]] std::int64_t rows() const { return rows_; }

    [[nodiscard]] double width_px() const;
    [[nodiscard]] double height_px() const;

    /// Geodetic latitudes run on past the poles.
    [[nodiscard]] double latitude_rad(double y_px) const;
    [[nodiscard]] double longitude_rad(double x_px) const;
    /// Longitudes are not wrapped, and latitudes may lie off the raster.
    [[nodiscard]] Spot spot_of(LatLon place) const;

    /// Row by row.
    void directions(Tile pixels, Directions& out) const;

    /// The ground that a pixel spans from north to south.
    [[nodiscard]] double spacing_rad(double latitude_rad) const;

private:
    /// The width that the raster would have with square pixels on the equator.
    [[nodiscard]] double girth_px() const {
        return scheme_ == TileScheme::mercator ? width_px() : 2 * height_px();
    }

    TileScheme scheme_;
    std::size_t tile_px_;
    std::int64_t rows_, columns_;
};

struct TileGrid {
    [[nodiscard]] TileLevel level(int zoom, std::int64_t row = 0) const {
        return {scheme, tile_px, zoom, row};
    }
    [[nodiscard]] bool has(XyzTile tile) const;
    /// On its level.
    [[nodiscard]] Tile pixels_of(XyzTile tile) const;

    TileScheme scheme = TileScheme::mercator;
    /// A multiple of 64.
    std::size_t tile_px = 256;
};

}  // namespace terrella
