// What the ground and the water look like between the nodes.

#if defined(TERRELLA_VIEW_MATERIALS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_VIEW_MATERIALS_INL_H
#undef TERRELLA_VIEW_MATERIALS_INL_H
#else
#define TERRELLA_VIEW_MATERIALS_INL_H
#endif

#include "noise/simplex-inl.h"
#include "render/ground_color-inl.h"
#include "view/ground_cover.h"
#include "view/trees.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Noise from the smallest size that a sample can show to some thirty times that.
struct Grain {
    /// Of all sizes alike, of the smallest, and of those near the size of a tree's crown.
    Floats broad, fine, crowns;
    /// Slopes: of soil, of rock, of treetops and of water.
    Triples roughness, crags, canopy, waves;
};

HWY_INLINE Grain grain_at(Triples point_m, Floats footprint_m) {
    constexpr int octaves = 5;
    // Each lane starts at its own power of two, and fades from one to the next, so no ring shows.
    const Ints size_bits = hn::BitCast(IntTag(), (2.2F * footprint_m).raw);
    const Ints exponent = hn::ShiftRight<23>(size_bits);
    Floats size_m = hn::BitCast(FloatTag(), hn::ShiftLeft<23>(exponent));
    const Floats beyond = 2.2F * footprint_m / size_m - 1;
    Floats shift = to_floats(exponent - ints(127)) * 7.31F;
    Grain grain{};
    for (int octave = 0; octave < octaves; ++octave) {
        Floats value = 0;
        Triples gradient{};
        for_each_corner(point_m * (1 / size_m) + Triples{shift, shift, shift}, 1,
                        [&](Ints hash, Triples offset) TERRELLA_INLINE_LAMBDA {
                            const Triples way{to_floats(hash), to_floats(hn::ShiftLeft<10>(hash)),
                                              to_floats(hn::ShiftLeft<20>(hash))};
                            const Floats reach = max(0.5F - dot(offset, offset), 0);
                            const Floats rise = dot(way, offset);
                            value += reach * reach * reach * rise;
                            gradient = gradient + (way * reach - offset * (6 * rise)) * (reach * reach);
                        });
        const Floats weight = (octave == 0             ? 1 - beyond
                               : octave + 1 == octaves ? beyond
                                                       : 1) *
                              (41 * 0x1p-31F);
        const Floats smallness = saturate(0.3F * (3.3F - to_float(octave) + beyond));
        const Floats crown =
            weight * min(size_m * (1 / 8.0F), 1) * min(sqrt(10 / size_m), 1) * (0.3F + 0.7F * smallness);
        grain.broad += value * weight;
        grain.fine += value * weight * smallness;
        grain.crowns += value * crown;
        grain.roughness = grain.roughness + gradient * (weight * (0.5F + 0.5F * smallness));
        grain.crags = grain.crags + gradient * (weight * (1.1F - 0.7F * smallness));
        grain.canopy = grain.canopy + gradient * crown;
        grain.waves = grain.waves + gradient * (weight * min(size_m * 8, 1) / (1 + size_m * (1 / 25.0F)));
        size_m = size_m * 2;
        shift += 7.31F;
    }
    return grain;
}

/// A vector of samples: where they are, and what the nodes round them say.
struct Spot {
    Triples point_m;
    /// The vertical, and the smooth ground's normal.
    Triples up, normal;
    Floats height_m;
    /// How much ground a sample spans.
    Floats footprint_m;
    std::array<Floats, NodeChannel::count> channels;

    [[nodiscard]] HWY_INLINE Triples color() const {
        return {channels[NodeChannel::red], channels[NodeChannel::green], channels[NodeChannel::blue]};
    }
    [[nodiscard]] HWY_INLINE Mask is_at_sea_level() const { return abs(height_m) < 1 + 0.02F * footprint_m; }
    [[nodiscard]] HWY_INLINE Floats depth_m() const {
        return NodeChannel::half_depth_m * channels[NodeChannel::water] /
               max(1 - abs(channels[NodeChannel::water]), 1e-3F);
    }
};

struct Material {
    /// Linear.
    Triples albedo;
    Triples normal;
    /// The share that is open water.
    Floats water;
};

HWY_INLINE Triples stone_color(const Palette& palette, const Spot& spot, const Grain& grain) {
    const Triples stone = mix(colors(stone_of(palette)), spot.color(), 0.2F);
    // Beds of rock lie nearly level.
    const Triples bed{spot.point_m.x * (1 / 300.0F), spot.point_m.y * (1 / 300.0F),
                      spot.height_m * (1 / 28.0F)};
    // Water stains a cliff in streaks.
    const Triples streak{spot.point_m.x * (1 / 110.0F), spot.point_m.y * (1 / 110.0F),
                         spot.height_m * (1 / 260.0F)};
    const Floats marks = 0.11F * simplex(bed, 3) + 0.17F * simplex(streak, 4);
    const Floats sheer = smoothstep(0.85F, 0.6F, dot(spot.normal, spot.up));
    return stone * (1 - 0.14F * sheer + marks * smoothstep(30, 8, spot.footprint_m) + 0.13F * grain.broad);
}

HWY_INLINE Material material_at(const Palette& palette, const Spot& spot, const Grain& grain) {
    const auto& channels = spot.channels;
    // From far off, a sample spans both sides of most edges.
    const Floats crisp = 1 / (1 + spot.footprint_m * (1 / 40.0F));
    const auto cover = [&](Floats value) TERRELLA_INLINE_LAMBDA {
        return smoothstep(-0.05F, 0.05F, value * (0.15F + 0.85F * crisp));
    };
    const Floats close = 1 / (1 + spot.footprint_m);
    Triples color = spot.color() * (1 + (0.004F + 0.04F * crisp) * grain.broad + 0.1F * close * grain.fine);
    // Some plants are drier than others.
    if (palette.has_climate && palette.ecology.has_life && !palette.paints)
        color.x *= 1 + (0.025F * crisp + 0.03F * close) * grain.broad;
    Triples bump = grain.roughness * (crisp * (0.02F + 0.04F * close));

    if (const Floats rock = cover(channels[NodeChannel::rock] + 0.26F * grain.broad + 0.12F * grain.fine +
                                  0.09F * dot(grain.crags, spot.up));
        any(rock > 0)) {
        color = mix(color, stone_color(palette, spot, grain), rock);
        bump = mix(bump, grain.crags * (0.04F + 0.12F * crisp), rock);
    }
    // Close by, trees stand on the ground instead of being painted on it.
    const Floats forest = cover(channels[NodeChannel::forest] + 0.08F * grain.broad + 0.15F * grain.crowns) *
                          smoothstep(0.1F, 0.8F, spot.footprint_m);
    color = mix(color, spot.color() * colors(canopy_tint) * (0.94F + 0.2F * grain.crowns), forest);
    bump = mix(bump, grain.canopy * 0.22F, forest);

    const Floats snow =
        cover(channels[NodeChannel::snow] + 0.13F * grain.broad +
              0.05F * dot(grain.crags, spot.up) * smoothstep(1, 0.85F, dot(spot.normal, spot.up)));
    color = mix(color, colors(palette.of(Biome::ice_cap)) * (0.97F + 0.005F * grain.broad), snow);
    bump = mix(bump, grain.roughness * (0.005F * crisp + 0.02F * close), snow);

    const Triples normal = normalized(spot.normal - bump + spot.normal * dot(bump, spot.normal));
    return {linear_of({max(color.x, 0), max(color.y, 0), max(color.z, 0)}), normal,
            one_where(channels[NodeChannel::water] > 0) * (1 - snow)};
}

/// What comes back up out of the water: the bed in the shallows, and then the water's own colour.
HWY_INLINE Triples water_albedo(const Palette& palette, const Spot& spot, const Grain& grain, Triples bed) {
    const Floats depth_m = max(spot.depth_m(), 0);
    const Mask is_sea = spot.is_at_sea_level();
    const Floats seeming_m = select(is_sea, 8 + 2.5F * depth_m, 60 + 5 * depth_m);
    const Floats at = min(sqrt(seeming_m * (1 / palette.deepest_m)), 1) * (Palette::steps - 2);
    const Ints step = nearest(floor(at));
    const Triples stained = mix(colors(gather(palette.by_depth.data(), step)),
                                colors(gather(palette.by_depth.data() + 1, step)), at - floor(at));
    // A low eye sees less far into a shoal than one in orbit does.
    const Triples deep = linear_of(mix(stained, colors(bits(palette.by_depth[Palette::steps / 5])), 0.5F));
    const Triples seen = exp(Triples{-0.75F, -0.3F, -0.28F} * (select(is_sea, 1, 3) * depth_m + 0.4F));
    const Floats surf = one_where(is_sea) * smoothstep(0.35F, 0, depth_m + 0.25F * grain.broad) *
                        smoothstep(25, 4, spot.footprint_m);
    return mix(deep + (bed - deep) * seen, Triples{0.7F, 0.7F, 0.7F},
               0.5F * surf * smoothstep(-0.3F, 0.5F, grain.fine));
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
