#pragma once

#include <array>

#include "render/air.h"
#include "view/camera.h"

namespace terrella {

/// A body's air at its true thickness, and its star. Light is linear, and 1 is a white surface that
/// faces the star from above the air.
struct Sky {
    /// `daylight` runs from this cosine of the sun's zenith angle up to 1.
    static constexpr float lowest_sun = -0.3F;
    static constexpr std::size_t steps = 128;

    Sky(const Planet& planet, float ground_height_m);

    /// Two exponential layers: the gas with its haze, and a low grey mist that parts one ridge from the next.
    Air gas, mist;
    float gas_height_m = 8000;
    float mist_height_m = 0;
    /// Where the mist is as thick as `mist` says.
    float mist_base_m = 0;
    float radius_m;

    /// What a camera set for this world's daylight makes of white starlight.
    Color balance;
    float sun_radius_rad = 0.00465F;
    /// The share of the sunlight that cloud has spread over the whole sky.
    float overcast = 0;
    Color cloud_color{1, 1, 1};
    /// Whether wisps lie high overhead.
    bool has_cirrus = false;

    /// By channel and the sun's height: the light from the sky on level ground, and the light that has
    /// been scattered before, which reaches the air from all sides.
    using Table = std::array<std::array<float, steps + 1>, 3>;
    Table daylight{}, ambient{};
};

}  // namespace terrella
