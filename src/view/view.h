#pragma once

#include <optional>

#include "base/reporter.h"
#include "image/picture.h"
#include "terrain/terrain.h"

namespace terrella {

/// Bearings are clockwise from north. They and the other angles hold at `place`.
struct ViewOptions {
    static constexpr std::size_t max_size = 8192;

    /// What the camera looks at or, given an eye height and no width, where it stands.
    LatLon place;
    /// Across the picture, at the place.
    std::optional<double> width_km;
    std::optional<double> heading_deg;
    /// Below level. Without an eye height the camera can only look down, and the sign is ignored.
    std::optional<double> pitch_deg;
    /// Above the ground or water under the camera.
    std::optional<double> eye_height_m;
    std::optional<double> sun_azimuth_deg;
    double sun_elevation_deg = 20;
    double exposure_stops = 0;
    std::size_t size = 1920;
    /// The tangent of half the angle across the picture, which is 60°.
    float half_width = 0.57735F;

    [[nodiscard]] std::size_t height() const { return (size * 9 + 8) / 16; }
};

/// A landscape in perspective. All the ground is sampled before this returns. Throws an `Error` for a
/// body with no ground, and a `UsageError` for a view too wide or too high for the body.
Picture view_picture(const Terrain& terrain, const ViewOptions& options, Reporter& reporter);

}  // namespace terrella
