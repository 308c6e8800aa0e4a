#pragma once

#include <optional>
#include <vector>

#include "image/color.h"
#include "terrain/terrain.h"

namespace terrella {

/// Where a planet's colours depart from the usual: by its definition, or else by its subtype and star.
struct Tints {
    explicit Tints(const Planet& planet);

    std::optional<Color> ground, plants, sea, shelf, ice, sky, clouds, rings;
    /// From dark or low to bright or high, evenly spaced from 0 to 1. Empty unless the user gave one.
    std::vector<ColorStop> ramp;
};

float luma_of(Color color);

/// By a gamma of 2, which is near enough for a tint.
inline Color roughly_linear(Color srgb) {
    return {srgb.r * srgb.r, srgb.g * srgb.g, srgb.b * srgb.b};
}

/// `color`, changed in the proportion that would turn `usual` into `wanted`.
Color recolored(Color color, Color usual, Color wanted);

/// `color` moved a `share` of the way to the hue of `wanted`, and as bright as before.
Color in_hue_of(Color color, Color wanted, float share);

}  // namespace terrella
