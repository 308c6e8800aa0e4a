#pragma once

#include <optional>

#include "image/picture.h"
#include "terrain/terrain.h"

namespace terrella {

struct GlobeOptions {
    static constexpr std::size_t max_size = 16384;

    std::size_t size = 2048;
    /// The point below the camera. What is not given is chosen to show the most interesting side.
    std::optional<double> lat_deg;
    std::optional<double> lon_deg;
    /// The point below the star. By default it is off to the left, so that a terminator shows.
    std::optional<double> sun_lat_deg;
    std::optional<double> sun_lon_deg;
    /// Keeps the sky, by making every alpha 255.
    bool is_opaque = false;
    bool has_stars = true;
};

/// The planet from space, north up. `terrain` must outlive the picture.
Picture globe_picture(const Terrain& terrain, const GlobeOptions& options);

}  // namespace terrella
