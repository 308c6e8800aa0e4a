#pragma once

#include <vector>

#include "render/tints.h"

namespace terrella {

/// The colours of a painted world.
struct Paintbox {
    static constexpr std::size_t steps = 256;

    Paintbox(const Body& body, const Tints& tints, bool is_true_color);

    /// In sRGB, at `Surface::tone` and `Surface::stain`.
    [[nodiscard]] Color of(float tone, float stain) const;

    std::vector<Pixel> by_tone;
    Color warm_stain, cool_stain;
    /// The light of hot ground in sRGB, from 0 K to `hottest_k`, for which the picture is exposed. Empty
    /// if nothing glows.
    std::vector<Pixel> glow;
    float hottest_k;
};

}  // namespace terrella
