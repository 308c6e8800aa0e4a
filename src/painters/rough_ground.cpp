#include "painters/fine_relief.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/rough_ground.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Gentle ground rolls, and rugged ground has crests, which are roughest along their tops.
void add_hills(const FineForms& forms, const CloseUp& close_up, int octave, CanvasRows painting) {
    const float size_m = forms.metres_of(size_of_octave(octave));
    const float height_m =
        0.42F * forms.room() * size_m / (1 + size_m / 8000) * mix(0.55F, 1.0F, smoothstep(10, 400, size_m));
    const float rubble = 0.16F * smoothstep(20, 3, size_m);
    const float shown = close_up.shown(octave);
    const float *own = close_up.noise(octave), *larger = close_up.noise(octave - 2);
    for (std::size_t i = 0; i < close_up.size(); i += lanes) {
        const Floats noise = load(own, i);
        const Floats rugged = load(painting.rugged, i);
        const Floats crests = 0.523F * shown - 1.65F * abs(noise);
        const Floats slope =
            (rugged + rubble * load(painting.rocky, i)) * max(1 + 0.9F * load(larger, i), 0.2F);
        const Floats relief = slope * mix(noise, crests, 0.6F * smoothstep(0.05F, 0.2F, rugged));
        add_to(painting.height_m, i, height_m * relief);
        add_to(painting.tone, i, 0.008F * noise + 0.13F * relief);
    }
}

/// Each corner of the lattice may hold a ball, and the ground cuts through some of them.
void add_boulders(const FineForms& forms, const CloseUp& close_up, int octave, CanvasRows painting) {
    const float size_m = forms.metres_of(size_of_octave(octave));
    const float shown = smoothstep(2, 3.6F, size_of_octave(octave) / close_up.spacing_rad);
    const float chance = std::min(5 / size_m, 0.8F);
    const std::uint32_t seed = forms.key["boulders"][to_size(octave)].bits32();
    const float* facets = close_up.fractal(octave + 1);
    for (std::size_t i = 0; i < close_up.size(); i += lanes) {
        const Floats rocky = load(painting.rocky, i);
        const Floats likely = chance * (rocky * rocky - 0.03F);
        if (!any(likely > 0)) continue;
        const Floats shrunk = 0.09F * min(load(facets, i), 0.4F) - 0.036F;
        Floats bulge = 0;
        for_each_corner(close_up, i, octave, seed, [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
            const Triples moved = offset + Triples{slice<0>(hash), slice<6>(hash), slice<12>(hash)} * 0.34F;
            const Floats there = saturate(25 * (likely - slice<18>(hash) - 0.5F));
            bulge = max(bulge, there * (0.165F + shrunk - dot(moved, moved)));
        });
        const Floats height = shown * bulge / (0.08F + bulge);
        add_to(painting.height_m, i, (0.33F * size_m * forms.room()) * height);
        add_to(painting.tone, i, 0.14F * height);
    }
}

}  // namespace

void roughen(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    for (int octave = first_hill_octave; octave <= CloseUp::last_octave; ++octave) {
        if (close_up.shown(octave) > 0) add_hills(forms, close_up, octave, painting);
        const float size_rad = size_of_octave(octave);
        if (forms.metres_of(size_rad) < 36 && size_rad > 2 * close_up.spacing_rad)
            add_boulders(forms, close_up, octave, painting);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(roughen);

void add_rough_ground(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(roughen)(forms, close_up, painting);
}

}  // namespace terrella
#endif
