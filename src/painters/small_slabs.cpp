#include "painters/fine_relief.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/small_slabs.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void break_small_slabs(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    for (int octave = first_hill_octave - 2; size_of_octave(octave) > 3 * close_up.spacing_rad; octave += 2) {
        const float size_m = forms.metres_of(size_of_octave(octave));
        if (size_m < 5) break;
        const float blur = close_up.spacing_rad / size_of_octave(octave);
        const float shown = smoothstep(1 / 3.0F, 0.12F, blur) * share_entered(close_up.spacing_rad);
        const float thickness_m = forms.room() * 0.1F * std::pow(size_m, 0.62F) / (1 + size_m / 1300);
        const std::uint32_t seed = forms.key["slabs"][to_size(octave)].bits32();
        const float *bend = close_up.noise(octave - 1), *kinks = close_up.fractal(octave + 1),
                    *rubble = close_up.fractal(octave + 4);
        for (std::size_t i = 0; i < close_up.size(); i += lanes) {
            const Floats afloat = shown * saturate(-load(painting.cover, i));
            if (!any(afloat > 0)) continue;

            const InCube cube = in_cube(close_up.turned, i, octave, seed);
            const Floats broad = load(bend, i), kink = load(kinks, i);
            const Cells slabs(cube.within + Triples{0.3F * broad, 0.06F * kink, 0.04F * kink - 0.2F * broad},
                              cube.hash);
            const Floats pull =
                (slabs.edge_luck() - 0.5F + 0.5F * broad) * smoothstep(0, 0.08F, slabs.from_corner);
            const Floats piled = bump(slabs.from_edge * (1 / std::max(0.07F, 1.5F * blur))) *
                                 saturate(-3 * pull) * std::min(0.05F / blur, 1.0F);
            const Floats half_width = max(0.05F * (pull - 0.08F), 0);
            const Floats parted = smoothstep(0.07F + blur, 0, slabs.from_edge) * saturate(40 * half_width);
            const Floats level =
                (slabs.luck - 0.5F) * smoothstep(0, std::max(0.06F, 0.7F * blur), slabs.from_edge);
            add_to(painting.height_m, i,
                   afloat * thickness_m * (level + piled * (1.6F + 0.8F * load(rubble, i)) - 0.7F * parted));
            add_to(painting.tone, i, afloat * (0.05F * level + 0.05F * piled - 0.04F * parted));
            store(max(load(painting.rocky, i), afloat * piled), painting.rocky, i);

            // The hotter a skin is, the more of its heat comes through its cracks.
            const Floats glow_k = load(painting.glow_k, i);
            const Floats heat = saturate((glow_k - forms.crust_k) * (1 / (forms.magma_k - forms.crust_k)));
            const Floats open = max(0.036F * (slabs.edge_luck() + broad + 1.1F * heat - 0.9F), 0);
            const Floats crack =
                max(line_cover(slabs.from_edge, open * (1 + 0.7F * kink), blur), 0.3F * parted * parted);
            const Floats cooled =
                smoothstep(0, 0.35F, slabs.from_edge) * (0.07F - 0.07F * level + 0.02F * kink);
            const Floats change = crack * saturate(2 * heat) * (1 - heat) - heat * cooled;
            store(glow_k + afloat * change * (forms.magma_k - forms.crust_k), painting.glow_k, i);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(break_small_slabs);

void add_small_slabs(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(break_small_slabs)(forms, close_up, painting);
}

}  // namespace terrella
#endif
