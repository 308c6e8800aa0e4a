#pragma once

#include <cmath>

#include "base/numbers.h"
#include "base/random.h"

namespace terrella {

/// Straight lines between values from -1 to 1, which chance gives to the whole numbers.
inline float zigzag(Key key, double at) {
    const double before = std::floor(at);
    const auto index = static_cast<std::uint64_t>(static_cast<std::int64_t>(before));
    return mix(key[index].between(-1, 1), key[index + 1].between(-1, 1), to_float(at - before));
}

/// The same with no corners.
inline float wobble(Key key, double at) {
    const double before = std::floor(at);
    return zigzag(key, before + smoothstep(0, 1, to_float(at - before)));
}

/// And over a plane.
inline float wobble(Key key, double x, double y) {
    const double before = std::floor(y);
    const auto index = static_cast<std::uint64_t>(static_cast<std::int64_t>(before));
    return mix(wobble(key[index], x), wobble(key[index + 1], x), smoothstep(0, 1, to_float(y - before)));
}

}  // namespace terrella
