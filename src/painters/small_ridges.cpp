#include "painters/fine_relief.h"
#include "painters/scatter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/small_ridges.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// The widest are about as wide as the narrowest of the listed cracks.
constexpr int first_octave = 11;
/// Half of the longest's length, in sizes of its octave.
constexpr float longest = 56;

enum class RidgeKind : std::uint8_t { pair, band, trough };

struct Ridge {
    Strip strip;
    RidgeKind kind;
    float half_width_rad;
    /// How far its ends bend aside, in half widths.
    float bend;
    /// From 0 for the youngest to 1.
    float wear;
    /// From -1 to 1.
    float luck;
};

/// Youngest first, so that each can hide the older ones under it.
std::vector<Ridge> ridges_of_octave(const FineForms& forms, const CloseUp& close_up, int octave) {
    const float size_rad = size_of_octave(octave);
    const float covered =
        forms.ridges.number * (forms.metres_of(size_rad) < 30 ? 0.55F : 0.8F) / (1 + forms.ridges.bands);
    const Cap cap = close_up.cap;
    std::vector<Ridge> ridges;
    for (const Site& site :
         sites_in({cap.centre, cap.radius + 1.02 * longest * size_rad},
                  covered / (4 * 0.75 * longest * square(size_rad)), forms.key["ridges"][to_size(octave)])) {
        const Key key = site.key;
        Vec3 heading = heading_at(site.centre, key[0]);
        if (key[1].unit() < forms.ridges.aligned)
            heading = normalized(Compass(site.centre).north + heading * 0.2);
        const Vec3 sideways = cross(site.centre, heading);
        if (std::abs(dot(cap.centre - site.centre, sideways)) > cap.radius + 5.5F * size_rad) continue;

        const float pick = key[2].unit();
        const RidgeKind kind = pick < forms.ridges.bands ? RidgeKind::band
                               : pick < 0.86F            ? RidgeKind::pair
                                                         : RidgeKind::trough;
        const float half_width_rad = size_rad * key[3].between(0.7F, 1.4F) *
                                     (kind == RidgeKind::band   ? 2.0F
                                      : kind == RidgeKind::pair ? 1.0F
                                                                : 0.6F);
        const float bend = key[4].between(-1, 1) * size_rad / half_width_rad;
        if (half_width_rad < close_up.spacing_rad) continue;
        ridges.push_back(
            {{to_fixed(site.centre), heading.as<float>(), sideways.as<float>(),
              size_rad * longest * key[5].between(0.5F, 1), half_width_rad * (1.5F + std::abs(bend))},
             kind,
             half_width_rad,
             bend,
             mix(key[6].unit(), 1.0F, kind == RidgeKind::band ? 0.4F : 0),
             key[7].between(-1, 1)});
    }
    std::ranges::stable_sort(ridges, {}, &Ridge::wear);
    return ridges;
}

/// In shares of its height, at `x` half widths from its middle. `blur` is the spacing in those units.
HWY_INLINE Floats cross_section(const Ridge& ridge, Floats x, float blur) {
    const Floats out = abs(x);
    if (ridge.kind == RidgeKind::trough)
        return 0.25F * bump(2.5F * out - 1.5F) - 1.2F * smoothstep(0.7F, -0.1F, out);
    if (ridge.kind == RidgeKind::band) {
        const float count = 2.6F + ridge.luck;
        return smoothstep(1, 0.8F, out) *
               (0.05F + 0.16F * ripples(count * out, count * blur) +
                0.07F * ripples(1.63F * count * x + ridge.luck, 1.63F * count * blur) +
                0.1F * (0.5F - out) * ridge.luck);
    }
    const Floats flank = saturate((1 - out) * (1 / 0.66F));
    const float groove = (0.75F + 0.2F * ridge.luck) * smoothstep(0.6F, 0.25F, blur);
    // The shell sags under it.
    return flank * (1.45F * flank - 0.45F) - groove * smoothstep(0.4F, -0.06F, out) -
           (0.85F - groove) * 0.3F * flank;
}

void raise(const Ridge ridge, const FineForms& forms, const CloseUp& close_up, int octave, float* bare,
           CanvasRows painting) {
    const float blur = close_up.spacing_rad / ridge.half_width_rad;
    const float shown = smoothstep(1, 0.5F, blur);
    const float half_width_m = forms.metres_of(ridge.half_width_rad);
    // The shell can bear only a few hundred metres.
    const float height_m =
        forms.room() * (0.34F - 0.17F * ridge.wear) * half_width_m / (1 + half_width_m / 1050);
    const float wandering = 0.45F * ridge.luck * size_of_octave(octave) / ridge.half_width_rad;
    const float widths = ridge.strip.half_width_rad / ridge.half_width_rad;
    const float *wander = close_up.noise(octave - 3), *knobs = close_up.fractal(octave);
    for_each_within(
        close_up, ridge.strip, [&](std::size_t i, Floats along, Floats across) TERRELLA_INLINE_LAMBDA {
            const Floats knob = load(knobs, i);
            const Floats aside = clamp(wandering * load(wander, i) + 0.035F * knob, -0.45F, 0.45F);
            const Floats taper = smoothstep(1, 0.7F, abs(along));
            const Floats x =
                (across * widths + ridge.bend * (2 * along * along - 1) + aside) * (1.6F - 0.6F * taper);
            if (!any(abs(x) < 1)) return;
            const Floats there = select(abs(x) < 1, taper * shown, 0);
            const Floats open = load(bare, i);
            const Floats weight = there * open * load(painting.cover, i);
            const Floats section = cross_section(ridge, x, blur);
            add_to(painting.height_m, i, weight * height_m * section * (1 + 0.1F * knob));
            // Frost gathers on the crests, and dark dust slides into the hollows.
            const Floats body = smoothstep(1, 0.7F, abs(x));
            add_to(painting.tone, i, weight * (0.13F * section + body * (0.035F * ridge.luck - 0.035F)));
            store(open * (1 - 0.92F * there * body), bare, i);
        });
}

}  // namespace

void raise_small_ridges(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    if (std::ranges::none_of(painted.cover, [](float cover) { return cover != 0; })) return;
    // The share of the ground that no younger ridge has taken.
    std::vector<float> bare(close_up.size(), 1);
    for (int octave = first_octave; 2.8F * size_of_octave(octave) > close_up.spacing_rad; ++octave) {
        if (forms.metres_of(size_of_octave(octave)) < 2) break;
        for (const Ridge& ridge : ridges_of_octave(forms, close_up, octave))
            raise(ridge, forms, close_up, octave, bare.data(), painting);
        // Much smaller ridges have formed since.
        for (std::size_t i = 0; i < bare.size(); i += lanes) store(mix(load(bare, i), 1, 0.2F), bare, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(raise_small_ridges);

void add_small_ridges(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(raise_small_ridges)(forms, close_up, painting);
}

}  // namespace terrella
#endif
