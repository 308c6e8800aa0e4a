// What follows from the keys that steer a world.
#pragma once

#include <algorithm>

#include "base/error.h"
#include "body/body.h"

namespace terrella {

/// How many plates a world has when nobody says.
inline std::size_t drawn_plate_count(Key plates_key) {
    return 13 + plates_key["count"].below(7);
}

/// A height of land after `mountain_scale`, which the lowlands hardly feel. Heights keep their order.
inline float with_scaled_mountains(const Body& body, float height_m) {
    constexpr float foothills_m = 500;
    const float above_m = std::max(height_m, 0.0F);
    return height_m +
           static_cast<float>(body.mountain_scale - 1) * above_m * above_m / (above_m + foothills_m);
}

/// `max_elevation_km`, after the mountains and the sea have been steered.
float highest_ground_m(const Body& body);

void warn_of_idle_steering(const Body& body, const Warn& warn);

}  // namespace terrella
