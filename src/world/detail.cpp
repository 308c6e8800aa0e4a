#include "world/detail.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/detail.cpp"
#include <hwy/foreach_target.h>

#include "noise/simplex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

struct Hills {
    Floats height_m;
    /// What was added to the grid's height.
    Floats added_m;
    /// The same noise, unfolded and unscaled.
    Floats grain;
};

Octaves hill_octaves(const DetailRules& rules, float spacing_rad) {
    return {0.55F * to_float(rules.nside), 10, 0.58F, spacing_rad};
}

HWY_INLINE Hills hills_at(const DetailRules& rules, const Octaves& octaves, Triples point, Floats compressed,
                          Floats roughness_m) {
    // Mountains have sharp crests, and are roughest along them; lowlands roll.
    const Floats sharpness = smoothstep(60, 260, roughness_m);
    Floats relief = 0;
    Floats grain = 0;
    Floats boldness = 1;
    octaves.for_each(point, rules.seed, [&](Floats noise, float height) HWY_ATTR {
        const Floats shape = mix(noise, ridged(noise), sharpness);
        relief += shape * boldness * height;
        grain += noise * std::sqrt(height);
        boldness = clamp(boldness + 0.6F * shape * sharpness, 0.45F, 1.2F);
    });
    const Floats added_m = relief * max(roughness_m, 0);
    const Floats height_m = compressed * (abs(compressed) + 10) + added_m;
    return {clamp(height_m, rules.lowest_m, rules.highest_m), added_m, grain};
}

/// Patches of one rock or another, from the size of a country down to that of a cell.
HWY_INLINE Floats provinces_at(Triples point, std::uint32_t seed) {
    const Floats fine = simplex(point * 47, seed + 34);
    const Floats middle = simplex(point * 15 + Triples{fine, -fine, fine} * 0.12F, seed + 33);
    return simplex(point * 4.3F + Triples{middle, middle, -middle} * 0.14F, seed + 32) + 0.55F * middle + 0.35F * fine;
}

}  // namespace

void hills_kernel(const DetailRules& rules, const Points& directions, float spacing_rad,
                  std::span<const float> roughness_m, std::span<float> heights) {
    const Octaves octaves = hill_octaves(rules, spacing_rad);
    for (std::size_t i = 0; i < heights.size(); i += lanes) {
        store(hills_at(rules, octaves, load_triples(directions, i), load(heights, i), load(roughness_m, i)).height_m,
              heights, i);
    }
}

void surface_kernel(const DetailRules& rules, const Points& directions, float spacing_rad, Surface& surface) {
    const Octaves octaves = hill_octaves(rules, spacing_rad);
    const float floor_m = rules.has_sea ? 0 : -HUGE_VALF;
    for (std::size_t i = 0; i < surface.size(); i += lanes) {
        const Triples point = load_triples(directions, i);
        const auto [height_m, added_m, grain] =
            hills_at(rules, octaves, point, load(surface.height_m, i), load(surface.mottle, i));
        const auto update = [&](std::vector<float>& values, const auto& change)
                                HWY_ATTR { store(change(load(values, i)), values, i); };
        const Floats above_m = select(height_m > floor_m, added_m, 0);
        const Floats ice = load(surface.ice, i) + 0.008F * above_m + 0.7F * grain;
        const Mask shows = either(height_m > floor_m - 300, ice > -4);
        const Floats mottle = any(shows) ? select(shows, provinces_at(point, rules.seed) + 0.3F * grain, 0) : 0;

        store(height_m, surface.height_m, i);
        store(ice, surface.ice, i);
        store(mottle, surface.mottle, i);
        const Floats cooling_k = rules.lapse_k_per_m * max(height_m, floor_m);
        update(surface.temperature_k, [&](Floats kelvin) HWY_ATTR { return kelvin - cooling_k; });
        update(surface.lake_depth_m, [&, grain = grain](Floats depth_m) HWY_ATTR { return depth_m + 13 * grain; });
        update(surface.substrate, [&, grain = grain](Floats kind) HWY_ATTR { return kind * (1 + 0.4F * grain); });
        update(surface.volcanism, [&, grain = grain](Floats heat) HWY_ATTR { return saturate(heat * (1 + 0.25F * grain)); });
        update(surface.moisture, [&, grain = grain](Floats wet) HWY_ATTR {
            return clamp(wet + wet * (1 - wet) * (0.2F * grain + 0.0005F * above_m), 0, 0.95F);
        });
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(hills_kernel);
HWY_EXPORT(surface_kernel);

float compressed_height(float height_m) {
    return height_m / (std::sqrt(std::abs(height_m) + 25) + 5);
}

void add_hills(const DetailRules& rules, const Points& directions, float spacing_rad,
               std::span<const float> roughness_m, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(hills_kernel)(rules, directions, spacing_rad, roughness_m, heights);
}

void add_surface_detail(const DetailRules& rules, const Points& directions, float spacing_rad, Surface& surface) {
    HWY_DYNAMIC_DISPATCH(surface_kernel)(rules, directions, spacing_rad, surface);
}

}  // namespace terrella
#endif
