#pragma once

#include <optional>

#include "sphere/window.h"

namespace terrella {

/// Where the samples of a raster lie: over a whole planet, or in a window.
class Frame {
public:
    /// Equirectangular, and half as high as wide.
    Frame(std::size_t width, double radius_m);
    Frame(const Equirectangular& planet, double radius_m);
    explicit Frame(const Window& window);

    void directions(Tile tile, Directions& out) const;
    /// A whole planet's left edge is at longitude -180, and its right edge at 180.
    [[nodiscard]] LatLon place_at(Spot spot) const;

    [[nodiscard]] std::size_t width() const { return window_ ? window_->width() : planet_->width(); }
    [[nodiscard]] std::size_t height() const { return window_ ? window_->height() : planet_->height(); }
    [[nodiscard]] double spacing_m() const { return spacing_m_; }
    [[nodiscard]] const std::optional<Window>& window() const { return window_; }

private:
    /// There is one or the other.
    std::optional<Equirectangular> planet_;
    std::optional<Window> window_;
    double spacing_m_;
};

}  // namespace terrella
