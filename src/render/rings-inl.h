// Light on and through rings, in the camera's coordinates.

#if defined(TERRELLA_RENDER_RINGS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_RENDER_RINGS_INL_H
#undef TERRELLA_RENDER_RINGS_INL_H
#else
#define TERRELLA_RENDER_RINGS_INL_H
#endif

#include "image/color-inl.h"
#include "render/rings.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// The mean optical depth within `blur` of a radius.
HWY_INLINE Floats ring_depth(const Rings& rings, Floats radius, Floats blur) {
    const float steps_a_radius = Rings::steps / (rings.outer - rings.inner);
    const auto sum_to = [&](Floats at) TERRELLA_INLINE_LAMBDA {
        const Floats position = clamp((at - rings.inner) * steps_a_radius, 0, to_float(Rings::steps));
        const Ints step = nearest(floor(position));
        return mix(gather(rings.depth_sums.data(), step), gather(rings.depth_sums.data() + 1, step),
                   position - floor(position));
    };
    blur = max(blur, 0.25F / steps_a_radius);
    return (sum_to(radius + blur) - sum_to(radius - blur)) / (2 * steps_a_radius * blur);
}

/// Keeps a ray that runs along the rings from dividing by nothing.
inline float off_plane(float sine) {
    return std::copysign(std::max(std::abs(sine), 1e-3F), sine);
}

HWY_INLINE Floats ring_transmission(const Rings& rings, Triples point, Vec3f pole, Vec3f sun, float blur) {
    const float rise = off_plane(dot(sun, pole));
    const Floats distance = dot(point, spread(pole)) * (-1 / rise);
    if (!any(distance > 0)) return 1;
    const Triples met = point + spread(sun) * distance;
    const Floats depth = ring_depth(rings, sqrt(dot(met, met)), blur / std::abs(rise));
    return select(distance > 0, exp(depth * (-1 / std::abs(rise))), 1);
}

struct RingLight {
    Triples light;
    Floats opacity;
    /// Whether the rings are nearer than the planet.
    Mask is_in_front;
};

/// Single scattering in a slab of many small particles (Chandrasekhar 1960), for the ray through (x, y).
HWY_INLINE RingLight ring_light(const Rings& rings, Floats x, Floats y, Vec3f pole, Vec3f sun, float pixel) {
    const float view = off_plane(pole.z);
    const Triples met{x, y, y * (-pole.y / view)};
    const Floats radius = sqrt(dot(met, met)) + 1e-6F;
    const Floats depth =
        ring_depth(rings, radius, 0.6F * pixel * sqrt(x * x + y * y * (1 / square(square(view)))) / radius);
    const float mu = std::abs(view);
    const Floats through = exp(depth * (-1 / mu));

    // The formula for the unlit side is 0 / 0 when both rays are equally steep.
    float mu_sun = std::abs(off_plane(dot(sun, pole)));
    if (std::abs(mu_sun - mu) < 0.004F) mu_sun = mu + 0.004F;
    const Floats sun_through = exp(depth * (-1 / mu_sun));
    const Floats scattered =
        dot(sun, pole) * view > 0
            ? (1 - through * sun_through) * (mu_sun / (mu + mu_sun))
            : (sun_through - through) * (1.6F * mu_sun / (mu_sun - mu)) + 0.02F * (1 - through);
    const Floats sunward = dot(met, spread(sun));
    const Floats lit =
        select(sunward > 0, 1, smoothstep(0.99F, 1.012F, sqrt(max(radius * radius - sunward * sunward, 0))));
    const Triples color =
        linear_of(mix(colors(rings.dusty), colors(rings.icy), smoothstep(0.1F, 2.4F, depth))) *
        (0.72F + 0.28F * smoothstep(0.8F, 4.5F, depth));
    return {color * (scattered * (1.2F + 0.5F * sun.z) * lit + 0.004F * (1 - through)), 1 - through,
            met.z > 0};
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
