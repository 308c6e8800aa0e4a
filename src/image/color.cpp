#include "image/color.h"

#include <cmath>

#include "base/numbers.h"

namespace terrella {
namespace {

/// A bell curve with a different width on each side.
double lobe(double at_nm, double peak_nm, double below_nm, double above_nm) {
    return std::exp(-0.5 * square((at_nm - peak_nm) / (at_nm < peak_nm ? below_nm : above_nm)));
}

}  // namespace

Pixel pixel_of(Color color) {
    const auto byte = [](float channel) {
        return static_cast<Pixel>(to_int(saturate(channel) * 510 + 1) / 2);
    };
    return byte(color.r) | byte(color.g) << 8 | byte(color.b) << 16 | 0xFF000000;
}

Color color_of(Pixel pixel) {
    const Color swapped = Color::hex(pixel);
    return {swapped.b, swapped.g, swapped.r};
}

Color ramp(std::span<const ColorStop> stops, float at) {
    std::size_t upper = 1;
    while (upper + 1 < stops.size() && stops[upper].at < at) ++upper;
    const ColorStop& low = stops[upper - 1];
    return mix(low.color, stops[upper].color, saturate((at - low.at) / (stops[upper].at - low.at)));
}

Color black_body_linear(double temperature_k) {
    // Planck's law against the CIE 1931 observer, as fitted by Wyman, Sloan and Shirley (2013).
    constexpr double second_radiation_constant_nm_k = 1.438777e7;
    double x = 0, y = 0, z = 0;
    for (int step = 0; step <= 80; ++step) {
        const double nm = 380 + 5 * step;
        const double power =
            std::pow(nm / 560, -5) / std::expm1(second_radiation_constant_nm_k / (nm * temperature_k));
        x += power * (1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                      0.065 * lobe(nm, 501.1, 20.4, 26.2));
        y += power * (0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1));
        z += power * (1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8));
    }
    const double r = std::max(3.2406 * x - 1.5372 * y - 0.4986 * z, 0.0);
    const double g = std::max(-0.9689 * x + 1.8758 * y + 0.0415 * z, 0.0);
    const double b = std::max(0.0557 * x - 0.2040 * y + 1.0570 * z, 0.0);
    const double brightest = std::max({r, g, b});
    return {to_float(r / brightest), to_float(g / brightest), to_float(b / brightest)};
}

}  // namespace terrella
