#pragma once

#include <cstddef>
#include <vector>

#include "sphere/geometry.h"

namespace terrella {

/// A rectangle of pixels. It may reach past the edges of its raster.
struct Tile {
    std::ptrdiff_t left = 0;
    std::ptrdiff_t top = 0;
    std::size_t width = 0;
    std::size_t height = 0;

    [[nodiscard]] std::size_t size() const { return width * height; }
    [[nodiscard]] Tile with_margin() const { return {left - 1, top - 1, width + 2, height + 2}; }
};

/// The pixel centres of a whole-planet raster.
class Equirectangular {
public:
    Equirectangular(std::size_t width, std::size_t height);

    /// Row by row. Columns wrap round, and rows past a pole come down its other side.
    void directions(Tile tile, Directions& out) const;

    [[nodiscard]] double latitude_rad(std::ptrdiff_t row) const;

    /// The ground that a pixel spans at the equator, along its longer side.
    [[nodiscard]] double spacing_m(double radius_m) const;

    [[nodiscard]] std::size_t width() const { return cos_lon_.size(); }
    [[nodiscard]] std::size_t height() const { return height_; }

private:
    std::vector<double> cos_lon_;
    std::vector<double> sin_lon_;
    std::size_t height_;
};

}  // namespace terrella
