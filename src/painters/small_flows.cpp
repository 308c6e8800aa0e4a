#include "painters/fine_relief.h"
#include "painters/scatter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/small_flows.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

constexpr int first_octave = 10;
/// How far a flow can wander from its axis, in half widths.
constexpr float reach_widths = 2.8F;
constexpr float longest_toe = 0.45F;

struct Flow {
    Strip strip;
    /// From -1 to 1.
    float luck, shade;
};

/// 1 m for a toe 15 m wide, and 25 m for a flow of 2 km.
float usual_thickness_m(float half_width_m) {
    return 0.25F * std::pow(half_width_m, 0.72F) / (1 + half_width_m / 2200);
}

/// `blur` is the spacing in half widths.
float share_shown(float blur) {
    return smoothstep(1.15F, 0.55F, blur);
}

/// Flows come in fields, and those of one field run much the same way.
Key field_of(const Site& site, int octave, Key key) {
    const Fixed place = to_fixed(site.centre);
    const auto cell = [&](std::int32_t coordinate) {
        return to_size(coordinate >> (fixed_bits - octave + 5));
    };
    return key[cell(place.x)][cell(place.y)][cell(place.z)];
}

/// Noise that bulges outward between sharp notches, as a flow's edge does between its toes.
HWY_INLINE Floats toes(const std::array<const float*, 4>& octaves, const float* finer, float mean,
                       std::size_t i) {
    return abs(load(octaves[0], i)) + 0.55F * abs(load(octaves[1], i)) + 0.24F * abs(load(octaves[2], i)) +
           0.09F * abs(load(octaves[3], i)) + 0.025F * load(finer, i) - mean;
}

void pour(const Flow flow, const FineForms& forms, const CloseUp& close_up, int octave, float* bare,
          CanvasRows painting) {
    const float half_width_rad = flow.strip.half_width_rad / reach_widths;
    const float half_width_m = forms.metres_of(half_width_rad);
    const float blur = close_up.spacing_rad / half_width_rad;
    const float shown = share_shown(blur);

    const float thickness_m = (1 + 0.3F * flow.luck) * usual_thickness_m(half_width_m);
    const float front = std::max(4 * thickness_m / half_width_m, 1.6F * blur);
    const float turns = 2.8F * flow.strip.half_length_rad / half_width_rad;
    // A few are young and dark, and the rest have been dusted.
    const float shade = 0.035F + 0.03F * flow.luck - 0.24F * square(std::max(flow.shade, 0.0F));
    const float clinker = saturate(0.45F + 0.7F * flow.luck) * smoothstep(4, 40, half_width_m);
    const std::array octaves{close_up.noise(octave - 1), close_up.noise(octave), close_up.noise(octave + 1),
                             close_up.noise(octave + 2)};
    const float mean_toe = 0.31F * (close_up.shown(octave - 1) + 0.55F * close_up.shown(octave) +
                                    0.24F * close_up.shown(octave + 1) + 0.09F * close_up.shown(octave + 2));
    const float *wander = close_up.noise(octave - 3), *finer = close_up.fractal(octave + 3),
                *folds = close_up.fractal(octave);
    for_each_within(
        close_up, flow.strip, [&](std::size_t i, Floats along, Floats across) TERRELLA_INLINE_LAMBDA {
            const Floats x = across * reach_widths + (flow.shade > 0 ? 1.0F : -1.0F) * load(wander, i);
            const Floats squared = along * along, cover = load(painting.cover, i);
            // It is narrow at its source, and spreads towards its front.
            const Floats in_tongue = 1.2F + 0.6F * along - 1.9F * squared * squared * squared -
                                     sqrt(x * x + 0.04F) - 2 * saturate(0.75F - cover);
            if (!any(in_tongue + longest_toe > 0)) return;
            const Floats inside = min(in_tongue + min(0.7F * toes(octaves, finer, mean_toe, i), longest_toe),
                                      4 * (1 - max(abs(along), abs(across))));
            if (!any(inside > 0)) return;
            const Floats up = saturate(inside * (1 / front));
            const Floats open = load(bare, i);
            const Floats on = up * (2 - up) * shown * saturate(1.4F * cover);
            // Its skin is dragged into arcs, and a channel drains behind them.
            const Floats fold = load(folds, i);
            const Floats arcs = ripples(turns * along + 2.2F * x * x + 0.7F * fold, 4.5F * blur) *
                                saturate(0.6F + along + fold);
            const Floats channel = (0.5F * bump(4 * abs(x) - 1) - bump(4.5F * x)) *
                                   smoothstep(0.35F, -0.2F, along) * (clinker * smoothstep(0.3F, 0.1F, blur));
            const Floats top =
                0.75F + 0.25F * along + 0.3F * inside + 0.07F * (0.3F + clinker) * arcs + 0.4F * channel;
            add_to(painting.height_m, i, (forms.room() * thickness_m) * on * top * (0.35F + 0.65F * open));
            add_to(painting.tone, i, on * (0.35F + 0.65F * open) * (shade + 0.016F * arcs + 0.03F * channel));
            store(mix(load(painting.rocky, i), 0.42F * clinker + 1.2F * up * (1 - up), on * open),
                  painting.rocky, i);
            store(open * (1 - on), bare, i);
        });
}

}  // namespace

void pour_small_flows(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    if (std::ranges::none_of(painted.cover, [](float cover) { return cover > 0; })) return;
    // The share of the ground that no younger flow has buried.
    std::vector<float> bare(close_up.size(), 1);
    const Cap cap = close_up.cap;
    for (int octave = first_octave; 1.4F * 1.15F * size_of_octave(octave) > close_up.spacing_rad; ++octave) {
        const float size_rad = size_of_octave(octave);
        if (forms.metres_of(size_rad) < 2) break;
        // Half of the longest one, in sizes. The smallest are stubby toes and blisters.
        const float length = mix(4.0F, 13.0F, smoothstep(5, 70, forms.metres_of(size_rad)));
        // Most of the smallest have crumbled or been buried.
        const float chance = mix(0.22F, 0.65F, smoothstep(2, 60, forms.metres_of(size_rad)));
        const Key key = forms.key["flows"][to_size(octave)];
        for (const Site& site : sites_in({cap.centre, cap.radius + (length + 2) * size_rad},
                                         forms.flows * 0.21 / (length * square(size_rad)), key)) {
            const Key field = field_of(site, octave, key);
            if (field.unit() > chance) continue;
            const Vec3 heading =
                normalized(heading_at(site.centre, field) + heading_at(site.centre, site.key[0]) * 0.5);
            const float scale = size_rad * site.key[1].between(0.7F, 1.4F);
            const Strip strip{to_fixed(site.centre), heading.as<float>(),
                              cross(site.centre, heading).as<float>(),
                              scale * length / 1.4F * site.key[2].between(0.6F, 1), scale * reach_widths};
            pour({strip, site.key[3].between(-1, 1), site.key[4].between(-1, 1)}, forms, close_up, octave,
                 bare.data(), painting);
        }
        // Taking off their mean thickness leaves the ground, averaged, as a coarser spacing has it.
        const float mean_m = 0.42F * chance * forms.flows * forms.room() *
                             usual_thickness_m(forms.metres_of(size_rad)) *
                             share_shown(close_up.spacing_rad / (1.1F * size_rad));
        for (std::size_t i = 0; i < bare.size(); i += lanes) {
            add_to(painting.height_m, i, -mean_m * saturate(2.5F * load(painting.cover, i) - 0.9F));
            store(mix(load(bare, i), 1, 0.3F), bare, i);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(pour_small_flows);

void add_small_flows(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(pour_small_flows)(forms, close_up, painting);
}

}  // namespace terrella
#endif
