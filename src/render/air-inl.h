// Single scattering in a thin exponential atmosphere, in closed form. Light is linear, and 1 is a
// white surface that faces the star.

#if defined(TERRELLA_RENDER_AIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_RENDER_AIR_INL_H
#undef TERRELLA_RENDER_AIR_INL_H
#else
#define TERRELLA_RENDER_AIR_INL_H
#endif

#include "image/color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

inline constexpr float horizon_air_mass = 17;

/// Air along a path at this cosine from the zenith, relative to straight up. The ground's curve
/// keeps it finite at the horizon.
HWY_INLINE Floats air_mass(Floats cosine) {
    const Floats above = max(cosine, -0.02F);
    return 2 / (above + sqrt(above * above + square(2 / horizon_air_mass)));
}

/// The light that the air itself sends up a path. `sun_cosine` is taken at the ground.
HWY_INLINE Triples air_glow(Color optical_depth, Floats view_mass, Floats sun_mass, Floats sun_cosine,
                            float phase) {
    const Triples depth = colors(optical_depth);
    const Floats total = view_mass + sun_mass;
    const Triples scattered = Triples{1, 1, 1} - exp(depth * (-0.62F * total));
    // High air stays lit a little past sunset, by light that has come a long way and lost its blue.
    const Floats dusk = smoothstep(0.2F, -0.06F, sun_cosine) *
                        (0.6F + 0.4F * smoothstep(1, 5, view_mass * horizon_air_mass / (sun_mass + 1e-6F)));
    const Floats lit = smoothstep(-0.15F, 0.07F, sun_cosine);
    const Triples reddening{1 + 0.9F * dusk, 1 - 0.42F * dusk, 1 - 0.8F * dusk};
    return scattered * reddening * Triples{0.8F, 1.05F, 1.25F} *
           (lit * lit * phase * (1 + 0.6F * smoothstep(3, 12, view_mass)) * view_mass / (total + 1e-6F));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
