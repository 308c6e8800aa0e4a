#pragma once

#include "body/body.h"
#include "sphere/field_stack.h"
#include "sphere/grid.h"

namespace terrella {

/// One day's clouds: fronts and spirals in the storm tracks, clusters in the tropics, few over dry ground.
class Clouds {
public:
    Clouds(const Body& body, const Grid& grid, const Field& moisture, Key key);

    /// From 0 to 1. Texture finer than `spacing_rad` is left out.
    void opacity(const Points& directions, float spacing_rad, std::span<float> opacities) const;

private:
    FieldStack weather_;
    std::uint32_t seed_;
};

}  // namespace terrella
