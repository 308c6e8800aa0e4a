#pragma once

#include <optional>

#include "coat/cover_rules.h"
#include "coat/tiling.h"

namespace terrella {

/// Colours are in linear light.
struct Mixture {
    /// They sum to 1.
    ByStuff<float> weights{};
    Color albedo, deposit_color;
    float roughness = 0;
};

/// Turns what covers a place into how it looks.
class Mixer {
public:
    Mixer(const SurfaceOptions& options, double cell_m);

    [[nodiscard]] Mixture mixed(const Covers& covers, EastNorth place) const;

private:
    struct Paint {
        Color first, second;
        float roughness = 0;
        std::optional<Tiling> tiling;
    };

    ByStuff<Paint> paints_;
    std::array<Color, 4> deposit_colors_;
};

}  // namespace terrella
