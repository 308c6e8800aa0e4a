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
    /// Noise that favours the finest octaves, for fraying edges.
    Floats grain;
    Floats fine_share;
};

Octaves knolls_of(const DetailRules& rules, const Places& places) {
    return {0.56F * to_float(rules.nside), 10, 0.5F, places.spacing_rad};
}

HWY_INLINE Hills hills_at(const DetailRules& rules, const Octaves& knolls, const Places& places,
                          std::size_t at, Floats compressed, bool wants_grain) {
    const Floats fine_m = load(places.fine.height_m, at);
    // NaN, where no stream is near, is not above anything.
    const Floats fine_share = select(fine_m > -1e9F, load(places.fine_share, at), 0);
    const Floats ashore = load(places.ashore, at);
    Floats relief = 0;
    Floats grain = 0;
    if (wants_grain || any(fine_share < 1)) {
        Triples place = load_triples(places.directions, at) * knolls.frequency();
        std::uint32_t seed = rules.seed;
        for (const float height : knolls.heights()) {
            // Ooze smooths the sea floor, where every other octave is enough.
            const Floats share = (seed - rules.seed) % 2 == 0 ? 1 : ashore;
            if (any(share > 0)) {
                const Floats noise = simplex(place, seed) * share;
                relief += noise * height;
                grain += noise * std::sqrt(height);
            }
            place = next_octave(place);
            ++seed;
        }
    }
    const Floats broad_m = compressed * (abs(compressed) + 28);
    Floats height_m = broad_m + relief * max(load(places.roughness_m, at), 0);
    // Only ground that drains may stand above the sea.
    height_m = select(ashore < 0.3F, min(height_m, rules.sea_level_m - 2), height_m);
    height_m =
        select(fine_share < 1, select(fine_share > 0, mix(height_m, fine_m, fine_share), height_m), fine_m);

    const Floats over_m = max(height_m - rules.ease_from_m(), 0);
    height_m = height_m - over_m * over_m / (over_m + (rules.highest_m - rules.ease_from_m()));
    return {clamp(height_m, rules.lowest_m, rules.highest_m), height_m - broad_m, grain, fine_share};
}

}  // namespace

void shores_kernel(std::span<const float> lake_depth_m, float shown, Places& places) {
    for (std::size_t i = 0; i < lake_depth_m.size(); i += lanes) {
        const Floats ashore = saturate(
            (load(lake_depth_m, i) - open_sea_m) * (1.05F / (far_from_water_m - open_sea_m)) - 0.01F);
        store(ashore, places.ashore, i);
        store(shown * smoothstep(0.05F, 0.7F, ashore), places.fine_share, i);
    }
}

void hills_kernel(const DetailRules& rules, const Places& places, std::span<float> heights) {
    const Octaves knolls = knolls_of(rules, places);
    for (std::size_t i = 0; i < heights.size(); i += lanes) {
        store(hills_at(rules, knolls, places, i, load(heights, i), false).height_m, heights, i);
    }
}

void surface_kernel(const DetailRules& rules, const Places& places, Surface& surface) {
    const Octaves knolls = knolls_of(rules, places);
    for (std::size_t i = 0; i < surface.size(); i += lanes) {
        const Floats broad_ice = load(surface.ice, i);
        const Hills hills = hills_at(rules, knolls, places, i, load(surface.height_m, i), true);
        const auto fine = [&](std::span<const float> field) TERRELLA_INLINE_LAMBDA {
            return select(hills.fine_share > 0, load(field, i) * hills.fine_share, 0);
        };
        const Floats grain = places.is_overview ? hills.grain : hills.grain + 0.35F * fine(places.fine.grain);
        const Floats shape = fine(places.fine.shape);
        const Floats rock = places.is_overview ? 0 : fine(places.fine.rock);
        const Floats above_m =
            select(hills.height_m > rules.sea_level_m, clamp(hills.added_m, -3000, 3000), 0);
        // Close up, snow follows the ground alone: it lies on the heights, and drifts into hollows.
        const Floats frayed =
            mix(1.1F, places.is_overview ? 0.4F : 0.07F, smoothstep(-200, 0, hills.height_m)) * grain;
        const Floats ice =
            broad_ice + 0.007F * above_m + frayed - (places.is_overview ? 0.35F : 0.12F) * shape - 2 * rock;

        const Mask shows = either(load(places.ashore, i) > 0, broad_ice > DetailRules::least_ice);
        const Floats mottle =
            any(shows) ? select(shows, load(places.provinces, i) + 0.1F * grain + 0.1F * shape, 0) : 0;

        const Floats wet = load(surface.moisture, i);
        const Floats damper = 0.045F * grain + 0.0002F * above_m - 0.06F * shape;
        const Floats cooling_k = rules.lapse_k_per_m * max(hills.height_m, rules.sea_level_m);
        store(hills.height_m, surface.height_m, i);
        // The shallowest lake is 18 m deep, and its middle must stay wet.
        const Floats water_m = load(surface.lake_depth_m, i) + clamp(17 * grain - 14 * shape, -16, 16);
        store(places.is_overview
                  ? water_m
                  : select(hills.fine_share > 0, load(places.fine.water_depth_m, i), far_from_water_m),
              surface.lake_depth_m, i);
        store(load(surface.temperature_k, i) - cooling_k, surface.temperature_k, i);
        store(clamp(wet + wet * (1 - wet) * damper, 0, 0.95F) * (1 - 0.36F * rock), surface.moisture, i);
        store(ice, surface.ice, i);
        store(load(surface.substrate, i) * (1 + 0.16F * grain - 0.08F * shape), surface.substrate, i);
        store(saturate(load(surface.volcanism, i) * (1 + 0.14F * grain - 0.05F * shape)), surface.volcanism,
              i);
        store(mottle, surface.mottle, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(shores_kernel);
HWY_EXPORT(hills_kernel);
HWY_EXPORT(surface_kernel);

float compressed_height(float height_m) {
    return height_m / (std::sqrt(std::abs(height_m) + 196) + 14);
}

float DetailRules::eased_m(float height_m) const {
    const float over_m = std::max(height_m - ease_from_m(), 0.0F);
    return height_m - over_m * over_m / (over_m + (highest_m - ease_from_m()));
}

void find_shores(std::span<const float> lake_depth_m, float shown, Places& places) {
    HWY_DYNAMIC_DISPATCH(shores_kernel)(lake_depth_m, shown, places);
}

void add_hills(const DetailRules& rules, const Places& places, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(hills_kernel)(rules, places, heights);
}

void add_surface_detail(const DetailRules& rules, const Places& places, Surface& surface) {
    HWY_DYNAMIC_DISPATCH(surface_kernel)(rules, places, surface);
}

}  // namespace terrella
#endif
