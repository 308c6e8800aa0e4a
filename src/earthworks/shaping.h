// What the landforms share.
#pragma once

#include "base/random.h"
#include "plane/figure.h"

namespace terrella {

/// A step of 1 m, at an angle anticlockwise from east.
inline EastNorth towards(double angle_rad) {
    return {std::cos(angle_rad), std::sin(angle_rad)};
}

inline double angle_of(EastNorth step) {
    return std::atan2(step.north_m, step.east_m);
}

/// Anticlockwise, by the angle of a step of 1 m.
inline EastNorth turned(EastNorth step, EastNorth by) {
    return by * step.east_m + EastNorth{-by.north_m, by.east_m} * step.north_m;
}

/// The larger, with the corner rounded where they are within `width` of each other.
inline double rounded_max(double a, double b, double width) {
    return std::max(a, b) + square(std::max(width - std::abs(a - b), 0.0)) / (4 * width);
}

inline double rounded_min(double a, double b, double width) {
    return -rounded_max(-a, -b, width);
}

/// Values at even steps anticlockwise from east, round a whole turn.
struct Ring {
    std::vector<float> values;

    [[nodiscard]] double angle_rad(std::size_t step) const {
        return 2 * pi * to_double(step) / to_double(values.size());
    }
    [[nodiscard]] float at(double angle_rad) const;
    [[nodiscard]] float mean() const;
    /// Averaged over about `width_rad`.
    [[nodiscard]] Ring smoothed(double width_rad) const;
};

template <class ValueOf>
Ring make_ring(std::size_t steps, const ValueOf& value_at_angle) {
    Ring ring{std::vector<float>(steps)};
    for (std::size_t step = 0; step < steps; ++step)
        ring.values[step] = to_float(value_at_angle(ring.angle_rad(step)));
    return ring;
}

/// With about `waves` of its largest in a turn, and a standard deviation near 1.
Ring ring_noise(Key key, double waves, int octaves, float gain = 0.5F);

/// Hills from `longest_m` across down to `shortest_m`, with a standard deviation near 1. Those too small for
/// the cells are left out.
Raster plane_noise(const PlaneGrid& grid, Key key, double longest_m, double shortest_m, float gain = 0.5F);

/// As `blurred`, but with slopes that are smooth too, for ground that will be lit.
Raster softened(const Raster& height_m, double sigma_m);

/// Raises a mask of the whole site to a patch's values. An empty mask is first made.
void mark(const Raster& patch, const PlaneGrid& site, Raster& mask);

/// Throws unless everything within `reach_m` of `centre` is on the map.
void require_room(const PlaneGrid& site, EastNorth centre, double reach_m);

}  // namespace terrella
