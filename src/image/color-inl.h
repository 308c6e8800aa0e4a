// Colours as `Triples`: x is red, y green and z blue.

#if defined(TERRELLA_IMAGE_COLOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_IMAGE_COLOR_INL_H
#undef TERRELLA_IMAGE_COLOR_INL_H
#else
#define TERRELLA_IMAGE_COLOR_INL_H
#endif

#include "base/simd-inl.h"
#include "image/color.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

HWY_INLINE Triples colors(Color color) {
    return {color.r, color.g, color.b};
}

HWY_INLINE Triples colors(Bits pixels) {
    const Bits byte = bits(0xFF);
    return Triples{to_floats(as_ints(hn::And(pixels, byte))),
                   to_floats(as_ints(hn::And(hn::ShiftRight<8>(pixels), byte))),
                   to_floats(as_ints(hn::And(hn::ShiftRight<16>(pixels), byte)))} *
           (1 / 255.0F);
}

HWY_INLINE Bits byte_of(Floats channel) {
    return as_bits(nearest(saturate(channel) * 255));
}

HWY_INLINE Bits pixels_of(Triples color, Floats alpha) {
    return hn::Or(hn::Or(byte_of(color.x), hn::ShiftLeft<8>(byte_of(color.y))),
                  hn::Or(hn::ShiftLeft<16>(byte_of(color.z)), hn::ShiftLeft<24>(byte_of(alpha))));
}

/// A gamma of 2.25, near enough to sRGB for colours that were chosen by eye.
HWY_INLINE Triples linear_of(Triples color) {
    return color * color * Triples{sqrt(sqrt(color.x)), sqrt(sqrt(color.y)), sqrt(sqrt(color.z))};
}

/// The sRGB curve within one 8-bit step, from square roots alone.
HWY_INLINE Floats srgb_of(Floats linear) {
    const Floats root2 = sqrt(max(linear, 0));
    const Floats root4 = sqrt(root2);
    return select(linear < 0.0031308F, 12.92F * linear,
                  0.8527F * root2 + 0.2845F * root4 - 0.0636F * linear - 0.0744F);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
