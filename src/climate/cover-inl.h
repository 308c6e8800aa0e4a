#if defined(TERRELLA_CLIMATE_COVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_CLIMATE_COVER_INL_H
#undef TERRELLA_CLIMATE_COVER_INL_H
#else
#define TERRELLA_CLIMATE_COVER_INL_H
#endif

#include "base/simd-inl.h"
#include "climate/biomes.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Like `Surface::ice`, for whatever water is there.
HWY_INLINE Floats ice_on_water(const Surface& surface, std::size_t at, const Ecology& ecology) {
    const Floats ice = load(surface.ice, at);
    if (ecology.freezing_k == 0) return ice;
    return max(ice, ecology.freezing_k - load(surface.temperature_k, at) + 2 * load(surface.mottle, at));
}

/// Calls `lay(biome, share)` for each exotic cover, from the lowest to the one on top. A picture
/// blends them, and a place is classed as the last whose share is over a half.
template <class Lay>
HWY_INLINE void lay_exotic_covers(const Surface& surface, std::size_t at, const Ecology& ecology,
                                  const Lay& lay) {
    const Floats substrate = load(surface.substrate, at);
    const Floats volcanism = load(surface.volcanism, at);
    const Floats sunburn_m =
        load(surface.height_m, at) + 450 * load(surface.mottle, at) - ecology.crust_height_m;
    const Floats thawed = smoothstep(235, 255, load(surface.temperature_k, at) + 120 * volcanism);
    const Floats damp = smoothstep(0.03F, 0.15F, load(surface.moisture, at));

    lay(Biome::ultraviolet_crust, smoothstep(-1700, 1700, sunburn_m) * thawed);
    lay(Biome::dune_sea, smoothstep(0.36F, 0.64F, substrate));
    lay(Biome::chemosynthetic_mat,
        smoothstep(-0.12F, 0.12F, volcanism - ecology.mat_volcanism) * thawed * damp);
    lay(Biome::ash_field, smoothstep(0.48F, 0.76F, volcanism));
    lay(Biome::lava_field, smoothstep(0.76F, 0.88F, volcanism));
    lay(Biome::salt_pan, smoothstep(-0.35F, -0.65F, substrate));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
