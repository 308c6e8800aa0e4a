#pragma once

#include <cstdint>
#include <span>

namespace terrella {

/// 8-bit sRGB and alpha: red in the lowest byte, alpha in the highest.
using Pixel = std::uint32_t;

/// Channels from 0 to 1, in sRGB unless a name says they are linear.
struct Color {
    float r = 0, g = 0, b = 0;

    /// From 0xRRGGBB.
    static constexpr Color hex(std::uint32_t code) {
        const auto channel = [&](int shift) { return static_cast<float>(code >> shift & 0xFF) / 255; };
        return {channel(16), channel(8), channel(0)};
    }

    friend constexpr Color operator+(Color a, Color b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
    friend constexpr Color operator*(Color a, float scale) { return {a.r * scale, a.g * scale, a.b * scale}; }
    friend constexpr Color mix(Color from, Color to, float share) { return from * (1 - share) + to * share; }
};

/// Opaque.
Pixel pixel_of(Color color);
Color color_of(Pixel pixel);

struct ColorStop {
    float at;
    Color color;
};

/// Interpolates between stops, which rise; beyond them it holds the end colours.
Color ramp(std::span<const ColorStop> stops, float at);

}  // namespace terrella
