#include "sphere/frame.h"

#include "base/numbers.h"

namespace terrella {

Frame::Frame(std::size_t width, double radius_m) : Frame(Equirectangular(width, width / 2), radius_m) {}

Frame::Frame(const Equirectangular& planet, double radius_m)
    : planet_(planet), spacing_m_(planet.spacing_m(radius_m)) {}

Frame::Frame(const Window& window) : window_(window), spacing_m_(window.spacing_m()) {}

void Frame::directions(Tile tile, Directions& out) const {
    if (window_) return window_->directions(tile, out);
    planet_->directions(tile, out);
}

LatLon Frame::place_at(Spot spot) const {
    if (window_) return place_of(window_->direction_at(spot));
    return {90 - 180 * spot.y / to_double(height()), 360 * spot.x / to_double(width()) - 180};
}

}  // namespace terrella
