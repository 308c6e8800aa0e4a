#pragma once

#include <algorithm>
#include <cstddef>
#include <numbers>

namespace terrella {

inline constexpr double pi = std::numbers::pi;
inline constexpr float pi_f = std::numbers::pi_v<float>;

template <class T>
constexpr T radians(T angle_deg) {
    return angle_deg * (std::numbers::pi_v<T> / 180);
}

template <class T>
constexpr T degrees(T angle_rad) {
    return angle_rad * (180 / std::numbers::pi_v<T>);
}

template <class T>
constexpr T square(T x) {
    return x * x;
}

template <class T>
constexpr T mix(T from, T to, T share) {
    return from + (to - from) * share;
}

constexpr float saturate(float x) {
    return std::min(std::max(x, 0.0F), 1.0F);
}

/// 0 at `from`, 1 at `to`, level at both. `from` may be the larger.
constexpr float smoothstep(float from, float to, float x) {
    const float t = saturate((x - from) * (1 / (to - from)));
    return t * t * (3 - 2 * t);
}

/// A smooth hill: 1 at 0, and exactly 0 beyond ±1.
constexpr float bump(float x) {
    return square(std::max(1 - x * x, 0.0F));
}

constexpr std::size_t divide_up(std::size_t count, std::size_t by) {
    return (count + by - 1) / by;
}

template <class T>
constexpr float to_float(T value) {
    return static_cast<float>(value);
}

template <class T>
constexpr double to_double(T value) {
    return static_cast<double>(value);
}

template <class T>
constexpr int to_int(T value) {
    return static_cast<int>(value);
}

template <class T>
constexpr std::size_t to_size(T value) {
    return static_cast<std::size_t>(value);
}

}  // namespace terrella
