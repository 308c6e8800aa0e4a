// The light and lines that maps of whole planets and of windows share.

#if defined(TERRELLA_RENDER_RELIEF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_RENDER_RELIEF_INL_H
#undef TERRELLA_RENDER_RELIEF_INL_H
#else
#define TERRELLA_RENDER_RELIEF_INL_H
#endif

#include "render/ground_color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

inline constexpr float level_light = 0.70710678F;

/// From 0 to 1, under a sun in the north-west, 45° up.
HWY_INLINE Floats hillshade(Floats east_slope, Floats north_slope) {
    const Floats facing = level_light + 0.5F * (east_slope - north_slope);
    return max(facing, 0) / sqrt(1 + east_slope * east_slope + north_slope * north_slope);
}

/// How much of a pixel a line covers, whose middle is `distance_px` away.
HWY_INLINE Floats line_coverage(Floats distance_px, float width_px) {
    return saturate(std::max(width_px, 1.0F) / 2 + 0.5F - abs(distance_px)) * std::min(width_px, 1.0F);
}

/// As a game's materials mean it: water is glossy, ice and melt less so, and rock and cloud are matt.
HWY_INLINE Floats roughness_of(const Ground& ground, Triples glow, bool is_all_ice) {
    if (is_all_ice) return 0.75F - 0.35F * ground.color.z;
    return mix(mix(mix(0.92F, 0.12F, ground.water), 0.42F, ground.ice), 0.45F, glow.x);
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
