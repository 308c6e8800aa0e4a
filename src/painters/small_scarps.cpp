#include "painters/fine_relief.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/small_scarps.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

void cut_small_scarps(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    for (int octave = first_hill_octave - 1; close_up.shown(octave) > 0; octave += 2) {
        const float size_m = forms.metres_of(size_of_octave(octave));
        if (size_m < 40) break;
        const float drop_m = 0.09F * std::pow(size_m, 0.75F);
        const float blur = close_up.spacing_rad / size_of_octave(octave);
        // The field's gradient is about 2 to a size, so this is a slope of some 30°.
        const float half_width = std::max(3 * drop_m / size_m, 1.5F * blur);
        const float rarity = 0.3F * smoothstep(1000, 50, size_m);
        const float shown = forms.scarps * smoothstep(0.4F, 0.15F, blur);
        const float *broad = close_up.noise(octave), *bays = close_up.noise(octave + 1),
                    *ragged = close_up.fractal(octave + 2), *patches = close_up.noise(octave - 1),
                    *gaps = close_up.noise(octave - 2);
        for (std::size_t i = 0; i < close_up.size(); i += lanes) {
            const Floats field = load(broad, i) + 0.33F * load(bays, i) + 0.11F * load(ragged, i) + 0.15F;
            // Talus below a sharp brink.
            const Floats up = saturate(field * (0.5F / half_width) + 0.5F);
            const Floats there = shown *
                                 smoothstep(rarity, rarity + 0.6F, load(patches, i) + 0.5F * load(gaps, i)) *
                                 saturate(1 - max(0.8F * load(painting.cover, i), -load(painting.cover, i)));
            const Floats step = there * (up * (0.4F + 0.6F * up) - 0.65F);
            add_to(painting.height_m, i, (drop_m * forms.room()) * step);
            add_to(painting.tone, i, forms.scarp_tone * step);
            store(max(load(painting.rocky, i), 2.6F * min(there, 1) * up * (1 - up)), painting.rocky, i);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(cut_small_scarps);

void add_small_scarps(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(cut_small_scarps)(forms, close_up, painting);
}

}  // namespace terrella
#endif
