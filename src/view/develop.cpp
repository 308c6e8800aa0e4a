#include "view/develop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/develop.cpp"
#include <hwy/foreach_target.h>

#include "image/color-inl.h"
#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Shadows are deepened a little and highlights roll off, as on film.
HWY_INLINE Floats developed(Floats light) {
    const Floats toned = light * (light + 0.04F) / (light + 0.06F);
    return toned / sqrt(1 + toned * toned);
}

}  // namespace

void develop_kernel(Development development, const Points& upper, const Points& lower, std::size_t row,
                    std::span<Pixel> pixels) {
    const Color gain = development.gain;
    const auto shown = [&](Floats light)
                           TERRELLA_INLINE_LAMBDA { return development.is_toned ? developed(light) : light; };
    const auto mean = [&](std::span<const float> first, std::span<const float> second, float scale,
                          std::size_t x) TERRELLA_INLINE_LAMBDA {
        const auto column = [&](std::size_t at) TERRELLA_INLINE_LAMBDA {
            at = std::min(at, first.size() - 1);
            return shown(load(first, at) * scale) + shown(load(second, at) * scale);
        };
        const Floats left = column(2 * x);
        const Floats right = column(2 * x + lanes);
        return srgb_of(0.25F * (even_lanes(left, right) + odd_lanes(left, right)));
    };
    for (std::size_t x = 0; x < pixels.size(); x += lanes) {
        const Bits place = as_bits(nearest(counting_from(to_float(x))) + ints(to_int(row) << 15));
        // Less than one step, which hides bands in the sky and leaves black black.
        const Floats dither = to_floats(scrambled(place * bits(0x9e3779b1))) * (0x1p-32F / 256);
        const Triples color{mean(upper.x, lower.x, gain.r, x), mean(upper.y, lower.y, gain.g, x),
                            mean(upper.z, lower.z, gain.b, x)};
        store(pixels_of(color + Triples{dither, dither, dither}, 1), pixels, x);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(develop_kernel);

void develop_row(Development development, const Points& upper, const Points& lower, std::size_t row,
                 std::span<Pixel> pixels) {
    HWY_DYNAMIC_DISPATCH(develop_kernel)(development, upper, lower, row, pixels);
}

}  // namespace terrella
#endif
