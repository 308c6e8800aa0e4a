#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sphere/geometry.h"

namespace terrella {

enum class Mouth : std::uint8_t {
    sea,
    lake,
    salt_pan,
    river,
    /** It flows on, out of the area that was asked for. */ beyond
};

inline constexpr std::array<std::string_view, 5> mouth_names{"sea", "lake", "salt_pan", "river", "beyond"};

struct RiverPoint {
    Vec3 direction;
    float height_m = 0;
    float discharge_m3_s = 0;

    friend bool operator==(const RiverPoint&, const RiverPoint&) = default;
};

/// The mean width of an alluvial river (Leopold and Maddock 1953).
inline float river_width_m(float discharge_m3_s) {
    return std::min(5.5F * std::sqrt(discharge_m3_s), 2400.0F);
}

/// A smooth line from a source, or a lake's outlet, to a mouth. Its heights never rise. A tributary
/// ends exactly on a point of the river it joins.
struct River {
    std::vector<RiverPoint> points;
    Mouth mouth = Mouth::sea;
    /// One of the body's `max_rivers` greatest.
    bool is_major = false;

    friend bool operator==(const River&, const River&) = default;
};

}  // namespace terrella
