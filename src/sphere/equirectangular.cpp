#include "sphere/equirectangular.h"

#include "base/numbers.h"

namespace terrella {

Equirectangular::Equirectangular(std::size_t width, std::size_t height)
    : cos_lon_(width), sin_lon_(width), height_(height) {
    for (std::size_t column = 0; column < width; ++column) {
        const double lon_rad = pi * ((2 * to_double(column) + 1) / to_double(width) - 1);
        cos_lon_[column] = std::cos(lon_rad);
        sin_lon_[column] = std::sin(lon_rad);
    }
}

void Equirectangular::directions(Tile tile, Directions& out) const {
    out.resize(tile.size());
    const auto columns = static_cast<std::ptrdiff_t>(width());
    for (std::size_t row = 0; row < tile.height; ++row) {
        const double lat_rad = latitude_rad(tile.top + static_cast<std::ptrdiff_t>(row));
        const double cos_lat = std::cos(lat_rad);
        const std::size_t first = row * tile.width;
        std::fill_n(&out.z[first], tile.width, std::sin(lat_rad));
        std::size_t column = to_size((tile.left % columns + columns) % columns);
        for (std::size_t done = 0; done < tile.width; column = 0) {
            const std::size_t run = std::min(tile.width - done, width() - column);
            for (std::size_t i = 0; i < run; ++i) out.x[first + done + i] = cos_lat * cos_lon_[column + i];
            for (std::size_t i = 0; i < run; ++i) out.y[first + done + i] = cos_lat * sin_lon_[column + i];
            done += run;
        }
    }
}

double Equirectangular::latitude_rad(std::ptrdiff_t row) const {
    return pi * (0.5 - (to_double(row) + 0.5) / to_double(height_));
}

double Equirectangular::spacing_m(double radius_m) const {
    return pi * radius_m * std::max(2 / to_double(width()), 1 / to_double(height_));
}

}  // namespace terrella
