#include "climate/clouds.h"

#include "climate/cloud_cover.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "climate/clouds.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Turns the cover in `opacities` into opacity.
void texture_clouds(const Points& directions, const Points& origins, std::span<const float> heaping,
                    float spacing_rad, std::uint32_t seed, std::span<float> opacities) {
    const Octaves streaks(22, 2, 0.7F, spacing_rad);
    const Octaves heaps(58, 7, 0.86F, spacing_rad);
    for (std::size_t i = 0; i < opacities.size(); i += lanes) {
        const Floats cover = load(opacities, i);
        const Floats may_form = smoothstep(-0.55F, -0.3F, cover);
        if (!any(may_form > 0)) {
            store(0, opacities, i);
            continue;
        }
        const Triples here = load_triples(directions, i);
        const Triples origin = load_triples(origins, i);
        const Floats heaped = saturate(load(heaping, i));
        const Floats streak = streaks.sum(here + origin * 0.7F, seed);
        const Floats heap = heaps.sum(here + origin * 0.28F, seed + 16);

        const Floats excess = cover + mix(0.17F, 0.09F, heaped) * streak + mix(0.055F, 0.22F, heaped) * heap;
        // Thickness grows from nothing at a cloud's edge, and a thin veil reaches further.
        const Floats body = max(excess, 0);
        const Floats veil =
            0.42F * smoothstep(-0.2F, 0.2F, 0.5F * (cover + excess) + 0.1F * streak) * (1 - 0.6F * heaped);
        store(may_form * (1 - exp(-veil - body * (2.5F + 1.2F * body))), opacities, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(texture_clouds);

Clouds::Clouds(const Body& body, const Grid& grid, const Field& moisture, Key key)
    : weather_(cloud_cover(body, grid, moisture, key)), seed_(key["texture"].bits32()) {}

void Clouds::opacity(const Points& directions, float spacing_rad, std::span<float> opacities) const {
    Field heaping(directions.size());
    Points origins(directions.size());
    weather_.sample(directions, {opacities, heaping, origins.x, origins.y, origins.z});
    HWY_DYNAMIC_DISPATCH(texture_clouds)(directions, origins, heaping, spacing_rad, seed_, opacities);
}

}  // namespace terrella
#endif
