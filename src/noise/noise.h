#pragma once

#include <span>
#include <vector>

#include "base/random.h"

namespace terrella {

/// Octaves of gradient noise, scaled so that their sum has mean 0 and a standard deviation near
/// 0.39 however many there are. Ridged noise has the same spread, and a mean within 0.1 of 0.
struct Noise {
    Key key;
    /// The largest hills, with their hollows, are about 1.5 / frequency across.
    float frequency = 1;
    int octaves = 1;
    /// Each octave's height relative to the one before.
    float gain = 0.5F;
    bool ridged = false;

    [[nodiscard]] std::vector<float> at(std::span<const float> x, std::span<const float> y,
                                        std::span<const float> z) const;

    /// For any struct of arrays x, y and z.
    template <class Arrays>
    [[nodiscard]] std::vector<float> at(const Arrays& points) const {
        return at(points.x, points.y, points.z);
    }

    /// Moves each point by three independent fields of this noise, times `distance`.
    template <class Arrays>
    [[nodiscard]] Arrays warp(const Arrays& points, float distance) const {
        Arrays moved = points;
        Noise axis_noise = *this;
        for (std::vector<float>* axis : {&moved.x, &moved.y, &moved.z}) {
            axis_noise.key = axis_noise.key["axis"];
            const std::vector<float> shift = axis_noise.at(points);
            for (std::size_t i = 0; i < shift.size(); ++i) (*axis)[i] += distance * shift[i];
        }
        return moved;
    }
};

}  // namespace terrella
