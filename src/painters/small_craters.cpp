#include "painters/crater_field.h"
#include "painters/fine_relief.h"
#include "painters/scatter.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "painters/small_craters.cpp"
#include <hwy/foreach_target.h>

#include "painters/close_up-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Craters that have lived less than this share of their lives have bright ejecta and boulders.
constexpr float young_life = 0.05F;
constexpr float young_reach_radii = 3.2F, old_reach_radii = 1.9F, ghost_reach_radii = 1.5F;
/// Those that have lived more than this are only dimples.
constexpr float ghost_life = 0.45F;

/// In samples.
constexpr float least_radius = 1.2F;

float largest_radius_rad(int octave) {
    return CraterSettings::least_radius_rad * size_of_octave(octave - first_crater_octave);
}

float reach_radii(float life) {
    return life < young_life ? young_reach_radii : life < ghost_life ? old_reach_radii : ghost_reach_radii;
}

struct SmallCrater {
    Fixed centre;
    float radius_rad;
    /// When it was new.
    float depth_m;
    /// The share of its life that has passed.
    float life;
    /// As `Painting::age`.
    float age;
};

/// Youngest first, so that each can hide the older ones under it.
std::vector<SmallCrater> craters_of_octave(const FineForms& forms, const CloseUp& close_up, int octave) {
    const float largest_rad = largest_radius_rad(octave);
    const float lifetime = std::min(forms.metres_of(1.4F * largest_rad) / forms.craters.saturated_m, 1.0F);
    // The share of the ground that an octave's craters cover. Ghosts of small ones add to it.
    const float small = smoothstep(1, 5, to_float(octave - first_crater_octave));
    const float covered = mix(0.14F, 0.26F, small * (0.4F + 0.6F * forms.craters.ghosts));
    // The ground is too young for any but these.
    const float longest_life = std::min(square(square(1.22F * forms.craters.oldest)) / lifetime,
                                        mix(1.0F, ghost_life, small * (1 - forms.craters.ghosts)));
    const double per_steradian = longest_life * covered / (pi * 0.462 * square(largest_rad));

    const float least_depth_m = drawn_depth_m(largest_rad / 2, forms.body),
                most_depth_m = drawn_depth_m(largest_rad, forms.body);

    std::vector<SmallCrater> craters;
    const Cap cap = close_up.cap;
    for (const Site& site : sites_in({cap.centre, cap.radius + young_reach_radii * largest_rad},
                                     per_steradian, forms.key["craters"][to_size(octave)])) {
        const float radius_rad = largest_rad / std::sqrt(site.key[0].between(1, 4));
        if (radius_rad <= least_radius * close_up.spacing_rad) continue;
        const float life = longest_life * site.key[1].between(0.001F, 1);
        const float reach_rad = radius_rad * reach_radii(life);
        if (Cap{cap.centre, cap.radius + reach_rad}.holds(site.centre))
            craters.push_back({to_fixed(site.centre), radius_rad,
                               mix(least_depth_m, most_depth_m, 2 * radius_rad / largest_rad - 1), life,
                               std::sqrt(std::sqrt(life * lifetime))});
    }
    std::ranges::stable_sort(craters, {}, &SmallCrater::life);
    return craters;
}

void dig(const SmallCrater crater, const FineForms& forms, const CloseUp& close_up, int octave,
         CanvasRows painting) {
    const float diameter_m = forms.metres_of(2 * crater.radius_rad);
    const float reach = reach_radii(crater.life);
    const float youth = saturate(1 - crater.life / young_life);
    const float shown = smoothstep(least_radius, 2.2F, crater.radius_rad / close_up.spacing_rad);
    // Rims soften quickly, and then the bowl fills slowly.
    const float wear = saturate(1.5F * std::sqrt(crater.life) - 0.15F);
    const float left = mix(0.26F - 0.12F * crater.life + 0.74F * square(square(1 - crater.life)),
                           1.0F - 0.68F * wear, smoothstep(1000, 10000, diameter_m));
    const float depth_m = shown * left * forms.craters.depth * crater.depth_m;
    const bool is_bowl = crater_shape(diameter_m / 1000, forms.body) == CraterShape::bowl;
    const float floor_radii = is_bowl ? 0.05F : 0.4F;
    // Only craters that reach bedrock throw out blocks.
    const float blocks =
        shown * smoothstep(12, 90, diameter_m) * saturate(1 - crater.life / (2.5F * young_life));
    const float fresh_tone = shown * forms.craters.freshness;
    const float wall_tone = 0.45F * fresh_tone * square(saturate(1 - crater.life / 0.3F));
    const float per_step = fixed_step_rad / crater.radius_rad;
    const float *outline = close_up.fractal(octave), *streaks = close_up.fractal(octave + 1);

    const auto may_touch = [&](Triples steps, Floats radius) TERRELLA_INLINE_LAMBDA {
        return dot(steps, steps) < (radius + reach / per_step) * (radius + reach / per_step);
    };
    const auto share_kept = [&](Floats ground_age) TERRELLA_INLINE_LAMBDA {
        return smoothstep(0.82F * crater.age, 1.04F * crater.age, ground_age);
    };
    if (crater.life >= ghost_life) {
        return for_each_touched(
            close_up, crater.centre, may_touch, [&](std::size_t i) TERRELLA_INLINE_LAMBDA {
                const Triples steps = steps_from(crater.centre, close_up.places, i);
                const Floats squared = dot(steps, steps) * square(per_step / ghost_reach_radii);
                const Floats inside = max(1 - squared, 0);
                const Floats bowl = max(1 - squared * (1.85F + 0.3F * load(outline, i)), 0);
                add_to(painting.height_m, i,
                       share_kept(load(painting.age, i)) * depth_m *
                           (0.55F * inside * inside - 1.35F * bowl * bowl));
            });
    }
    for_each_touched(close_up, crater.centre, may_touch, [&](std::size_t i) TERRELLA_INLINE_LAMBDA {
        const Triples steps = steps_from(crater.centre, close_up.places, i);
        const Floats squared = dot(steps, steps) * square(per_step);
        const Mask is_near = squared < square(reach);
        if (!any(is_near)) return;
        const Floats round = sqrt(squared);
        const Floats inside = max(1 - squared * (1 / square(reach)), 0);
        const Floats r = round * (1 + (0.05F + 0.07F * wear) * load(outline, i) * inside);
        const Floats ground_age = load(painting.age, i);
        const Floats kept = select(is_near, share_kept(ground_age), 0);
        add_to(painting.height_m, i, kept * depth_m * crater_profile(r, floor_radii, wear));
        const Floats wiped = kept * saturate(1.7F - r) * shown;
        store(mix(ground_age, min(ground_age, 0.84F * crater.age), wiped), painting.age, i);
        if (crater.life > 0.3F) return;

        const Floats streak = load(streaks, i);
        const Floats wall = bump(2.4F * r - 1.85F);
        const Floats halo = inside * inside * saturate(0.75F + streak * round * 0.5F - 0.1F * round);
        add_to(painting.tone, i, kept * (wall_tone * wall * (1 + 0.7F * streak) + fresh_tone * youth * halo));
        if (blocks > 0) {
            const Floats strewn =
                inside * (0.45F * inside + 0.7F * bump(2 * r - 2.1F)) * saturate(0.8F + streak);
            store(max(load(painting.rocky, i), kept * blocks * strewn), painting.rocky, i);
        }
    });
}

}  // namespace

void dig_small_craters(const FineForms& forms, const CloseUp& close_up, Painting& painted) {
    const CanvasRows painting(painted);
    for (int octave = forms.craters.first_octave;
         largest_radius_rad(octave) > least_radius * close_up.spacing_rad; ++octave) {
        for (const SmallCrater& crater : craters_of_octave(forms, close_up, octave))
            dig(crater, forms, close_up, octave, painting);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(dig_small_craters);

void add_small_craters(const FineForms& forms, const CloseUp& close_up, Painting& painting) {
    HWY_DYNAMIC_DISPATCH(dig_small_craters)(forms, close_up, painting);
}

}  // namespace terrella
#endif
