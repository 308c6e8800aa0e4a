#include "tiles/tile_grid.h"

#include <bit>

#include "base/numbers.h"

namespace terrella {
namespace {

std::int64_t columns_of(TileScheme scheme, std::int64_t rows, std::int64_t row) {
    if (scheme == TileScheme::mercator) return rows;
    if (scheme == TileScheme::geodetic || rows == 1) return 2 * rows;
    return std::int64_t{4} << std::bit_width(to_size(std::min(row, rows - 1 - row)));
}

}  // namespace

TileLevel::TileLevel(TileScheme scheme, std::size_t tile_px, int zoom, std::int64_t row)
    : scheme_(scheme),
      tile_px_(tile_px),
      rows_(std::int64_t{1} << zoom),
      columns_(columns_of(scheme, rows_, row)) {}

double TileLevel::width_px() const {
    return to_double(columns()) * to_double(tile_px_);
}

double TileLevel::height_px() const {
    return to_double(rows_) * to_double(tile_px_);
}

double TileLevel::latitude_rad(double y_px) const {
    const double north_rad = (height_px() / 2 - y_px) * (2 * pi / girth_px());
    return scheme_ == TileScheme::mercator ? std::atan(std::sinh(north_rad)) : north_rad;
}

double TileLevel::longitude_rad(double x_px) const {
    return (x_px - width_px() / 2) * (2 * pi / width_px());
}

Spot TileLevel::spot_of(LatLon place) const {
    const double lat_rad = radians(place.lat_deg);
    const double north_rad = scheme_ == TileScheme::mercator ? std::asinh(std::tan(lat_rad)) : lat_rad;
    return {width_px() * (0.5 + place.lon_deg / 360), height_px() / 2 - north_rad * girth_px() / (2 * pi)};
}

void TileLevel::directions(Tile pixels, Directions& out) const {
    out.resize(pixels.size());
    std::vector<double> cos_lon(pixels.width);
    std::vector<double> sin_lon(pixels.width);
    for (std::size_t column = 0; column < pixels.width; ++column) {
        const double x_px = to_double(pixels.left) + to_double(column) + 0.5;
        const double lon_rad = longitude_rad(x_px - width_px() * std::floor(x_px / width_px()));
        cos_lon[column] = std::cos(lon_rad);
        sin_lon[column] = std::sin(lon_rad);
    }
    for (std::size_t row = 0; row < pixels.height; ++row) {
        const double lat_rad = latitude_rad(to_double(pixels.top) + to_double(row) + 0.5);
        const double cos_lat = std::cos(lat_rad);
        const double sin_lat = std::sin(lat_rad);
        for (std::size_t column = 0; column < pixels.width; ++column)
            out.set(row * pixels.width + column,
                    {cos_lat * cos_lon[column], cos_lat * sin_lon[column], sin_lat});
    }
}

double TileLevel::spacing_rad(double latitude_rad) const {
    return 2 * pi / girth_px() * (scheme_ == TileScheme::mercator ? std::cos(latitude_rad) : 1);
}

bool TileGrid::has(XyzTile tile) const {
    return tile.zoom >= 0 && tile.zoom <= TileLevel::deepest_zoom && tile.x >= 0 && tile.y >= 0 &&
           tile.y < level(tile.zoom).rows() && tile.x < level(tile.zoom, tile.y).columns();
}

Tile TileGrid::pixels_of(XyzTile tile) const {
    const auto side = static_cast<std::int64_t>(tile_px);
    return {tile.x * side, tile.y * side, tile_px, tile_px};
}

}  // namespace terrella
