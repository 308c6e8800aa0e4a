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
    /// Positive on spurs and negative in valleys, whatever their size.
    Floats shape;
};

struct HillOctaves {
    HillOctaves(const DetailRules& rules, float spacing_rad)
        : knolls(0.56F * to_float(rules.nside), 10, 0.5F, spacing_rad),
          spurs(0.27F * to_float(rules.nside), 11, 0.47F, spacing_rad) {}

    Octaves knolls, spurs;
};

/// Spurs and side valleys that run down the slope, each with smaller ones running down its own flanks.
HWY_INLINE Floats spurs_at(const Octaves& octaves, Triples point, Triples uphill, std::uint32_t seed) {
    Floats total = 0;
    float frequency = 0.62F * octaves.frequency();
    for (const float height : octaves.heights()) {
        const Triples across = cross(point, uphill) * (1 / sqrt(dot(uphill, uphill) + 0.13F));
        const Wave wave = furrows(point * frequency, across * 1.25F, seed++);
        total += wave.height * height;
        uphill = uphill + across * (0.95F * wave.rise);
        frequency *= 2.03F;
    }
    return total;
}

HWY_INLINE Hills hills_at(const DetailRules& rules, const HillOctaves& octaves, const Places& places,
                          std::size_t at, Floats compressed) {
    const Triples point = load_triples(places.directions, at);
    const Floats worn = smoothstep(0, 10, compressed - rules.lowest_valley);
    Floats relief = 0;
    Floats grain = 0;
    Triples place = point * octaves.knolls.frequency();
    std::uint32_t seed = rules.seed;
    for (const float height : octaves.knolls.heights()) {
        // Ooze smooths the deep sea floor, where every other octave is enough.
        const Floats share = (seed - rules.seed) % 2 == 0 ? 1 : worn;
        if (any(share > 0)) {
            const Floats noise = simplex(place, seed) * share;
            relief += noise * height;
            grain += noise * std::sqrt(height);
        }
        place = next_octave(place);
        ++seed;
    }
    const Floats roughness_m = max(load(places.roughness_m, at), 0);
    if (any(worn > 0)) {
        const Triples uphill = load_triples(places.uphill, at);
        const Floats sloping =
            worn * smoothstep(12, 30, roughness_m) *
            max(smoothstep(0.002F, 0.06F, dot(uphill, uphill)), smoothstep(50, 140, roughness_m));
        if (any(sloping > 0)) {
            relief +=
                sloping * (1.5F * spurs_at(octaves.spurs, point, uphill, rules.seed + 16) - 0.6F * relief);
        }
    }
    const Floats added_m = relief * roughness_m;
    const Floats height_m = compressed * (abs(compressed) + 28) + added_m;
    return {clamp(height_m, rules.lowest_m, rules.highest_m), added_m, grain, relief};
}

}  // namespace

void hills_kernel(const DetailRules& rules, const Places& places, std::span<float> heights) {
    const HillOctaves octaves(rules, places.spacing_rad);
    for (std::size_t i = 0; i < heights.size(); i += lanes) {
        store(hills_at(rules, octaves, places, i, load(heights, i)).height_m, heights, i);
    }
}

void surface_kernel(const DetailRules& rules, const Places& places, Surface& surface) {
    const HillOctaves octaves(rules, places.spacing_rad);
    const float floor_m = rules.has_sea ? 0 : -HUGE_VALF;
    for (std::size_t i = 0; i < surface.size(); i += lanes) {
        const Floats compressed = load(surface.height_m, i);
        const Floats broad_ice = load(surface.ice, i);
        const Hills hills = hills_at(rules, octaves, places, i, compressed);
        const Floats grain = hills.grain;
        const Floats above_m = select(hills.height_m > floor_m, hills.added_m, 0);
        const Floats ice =
            broad_ice + 0.011F * above_m + mix(1.1F, 0.5F, smoothstep(-200, 0, hills.height_m)) * grain;

        const Mask shows = either(compressed > rules.lowest_valley, broad_ice > DetailRules::least_ice);
        const Floats mottle =
            any(shows) ? select(shows, load(places.provinces, i) + 0.1F * grain + 0.13F * hills.shape, 0) : 0;

        const Floats wet = load(surface.moisture, i);
        const Floats cooling_k = rules.lapse_k_per_m * max(hills.height_m, floor_m);
        store(hills.height_m, surface.height_m, i);
        // The shallowest lake is 18 m deep, and its middle must stay wet.
        store(load(surface.lake_depth_m, i) + clamp(17 * grain, -16, 16), surface.lake_depth_m, i);
        store(load(surface.temperature_k, i) - cooling_k, surface.temperature_k, i);
        store(clamp(wet + wet * (1 - wet) * (0.045F * grain + 0.0004F * above_m), 0, 0.95F), surface.moisture,
              i);
        store(ice, surface.ice, i);
        store(load(surface.substrate, i) * (1 + 0.16F * grain - 0.15F * hills.shape), surface.substrate, i);
        store(saturate(load(surface.volcanism, i) * (1 + 0.14F * grain - 0.08F * hills.shape)),
              surface.volcanism, i);
        store(mottle, surface.mottle, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(hills_kernel);
HWY_EXPORT(surface_kernel);

float compressed_height(float height_m) {
    return height_m / (std::sqrt(std::abs(height_m) + 196) + 14);
}

void add_hills(const DetailRules& rules, const Places& places, std::span<float> heights) {
    HWY_DYNAMIC_DISPATCH(hills_kernel)(rules, places, heights);
}

void add_surface_detail(const DetailRules& rules, const Places& places, Surface& surface) {
    HWY_DYNAMIC_DISPATCH(surface_kernel)(rules, places, surface);
}

}  // namespace terrella
#endif
