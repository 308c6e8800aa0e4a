// Single scattering in a thin exponential atmosphere, in closed form. Light is linear, and 1 is a
// white surface that faces the star.

#if defined(TERRELLA_RENDER_AIR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_RENDER_AIR_INL_H
#undef TERRELLA_RENDER_AIR_INL_H
#else
#define TERRELLA_RENDER_AIR_INL_H
#endif

#include "image/color-inl.h"
#include "render/air.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Chapman's function, for air that is thin beside the planet: the flat 1 / cosine, kept finite by the
/// ground's curve. The scaled error function in it is a rational fit (Ren and MacKenzie 2007).
HWY_INLINE Floats air_mass(const Air& air, Floats cosine) {
    constexpr float fit = 2.911F;
    const Floats rise = max(cosine, -0.015F) * air.horizon_mass;
    return fit * air.horizon_mass / ((fit - 1) * rise + sqrt(rise * rise + fit * fit));
}

/// The light that the air itself sends up a path. `sun_cosine` is taken at the ground.
HWY_INLINE Triples air_glow(const Air& air, Floats view_mass, Floats sun_mass, Floats sun_cosine,
                            float phase) {
    const Color lost = air.scattering + air.absorption;
    const auto share = [](float part, float whole) { return part / (whole + 1e-9F); };
    const Triples albedo{0.8F * share(air.scattering.r, lost.r), 1.05F * share(air.scattering.g, lost.g),
                         (1.25F - 0.5F * air.haze_share) * share(air.scattering.b, lost.b)};
    const Floats total = view_mass + sun_mass;
    const Triples scattered = (Triples{1, 1, 1} - exp(colors(lost) * (-0.62F * total))) * albedo;
    // High air stays lit a little past sunset, by light that has come a long way.
    const Floats dusk = smoothstep(0.2F, -0.06F, sun_cosine) *
                        (0.6F + 0.4F * smoothstep(1, 5, view_mass * air.horizon_mass / (sun_mass + 1e-6F)));
    const Floats lit = smoothstep(-0.15F, 0.07F, sun_cosine);
    return scattered * mix(Triples{1, 1, 1}, colors(air.sunset), dusk) *
           (lit * lit * phase * (1 + 0.6F * smoothstep(3, 12, view_mass)) * view_mass / (total + 1e-6F));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
