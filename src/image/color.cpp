#include "image/color.h"

#include "base/numbers.h"

namespace terrella {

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

}  // namespace terrella
