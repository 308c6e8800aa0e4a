// The unlit colour of the ground, in sRGB, which maps and globes share.

#if defined(TERRELLA_RENDER_GROUND_COLOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TERRELLA_RENDER_GROUND_COLOR_INL_H
#undef TERRELLA_RENDER_GROUND_COLOR_INL_H
#else
#define TERRELLA_RENDER_GROUND_COLOR_INL_H
#endif

#include "climate/cover-inl.h"
#include "image/color-inl.h"
#include "render/close_up-inl.h"
#include "render/palette.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// A field at a vector of pixels, with its change a pixel rightwards and upwards.
struct Sloped {
    HWY_INLINE Sloped(std::span<const float> field, std::size_t at, std::size_t row_length)
        : value(load(field, at)),
          right((load(field, at + 1) - load(field, at - 1)) * 0.5F),
          up((load(field, at - row_length) - load(field, at + row_length)) * 0.5F) {}

    /// How many pixels inside the field's zero contour each pixel lies. Level ground at 0 is outside.
    [[nodiscard]] HWY_INLINE Floats inside_px() const {
        return (value - 1e-4F) / sqrt(right * right + up * up + 1e-12F);
    }

    Floats value, right, up;
};

HWY_INLINE Ints palette_step(Floats share) {
    return nearest(saturate(share) * (Palette::steps - 1));
}

/// Where little grows the soil shows: pale where it is level, and dark where it is steep and `stony`.
HWY_INLINE Triples with_soil(const Palette& palette, Triples color, Floats bare, Floats warmth,
                             Floats stony) {
    const Floats pale = 0.36F * smoothstep(0.05F, -0.8F, stony) + 0.22F * smoothstep(-0.22F, -0.34F, stony);
    const Floats dark = 0.45F * smoothstep(-0.1F, 1.2F, stony) + 0.2F * smoothstep(0.2F, 0.36F, stony);
    color = mix(color, colors(palette.pale_soil), bare * bare * pale * smoothstep(-0.1F, 0.2F, warmth));
    return mix(color, colors(palette.dark_soil),
               bare * dark * palette.contrast * smoothstep(-0.2F, 0.5F, warmth));
}

/// Forest is darker where it is `thick`, and broken by paler grass where it is not.
HWY_INLINE Triples with_clearings(const Palette& palette, Triples color, Floats bare, Floats thick) {
    const Floats cleared = 0.42F * (1 - bare) * smoothstep(-0.15F, -0.6F, thick);
    return mix(color * (1 - (palette.is_true_color ? 0.09F : 0.02F) * thick),
               colors(palette.of(Biome::prairie)), cleared);
}

HWY_INLINE Triples land_color(const Palette& palette, const Surface& surface, std::size_t at,
                              Floats steepness) {
    const Floats height = (load(surface.height_m, at) - palette.lowest_land_m) *
                          (1 / (palette.highest_m - palette.lowest_land_m));
    if (!palette.has_climate) {
        return colors(gather(palette.by_height.data(), palette_step(sqrt(max(height, 0)))));
    }
    const Floats moisture = load(surface.moisture, at);
    const Floats mottle = load(surface.mottle, at);
    const Floats warmth = (load(surface.temperature_k, at) - Palette::coldest_k) *
                          (1 / (Palette::hottest_k - Palette::coldest_k));
    const Floats bare = max(smoothstep(0.42F, 0.1F, moisture), 0.6F * smoothstep(0.28F, 0.15F, warmth));
    const Floats highland = palette.is_true_color ? 0.7F * smoothstep(0.2F, 0.55F, height)
                                                  : 0.8F * smoothstep(0.03F, 0.42F, height);

    const Ints climate = palette_step(warmth) * ints(Palette::steps) + palette_step(moisture);
    Triples color = colors(gather(palette.by_climate.data(), climate));
    color = with_soil(palette, color, bare, warmth, 0.75F * mottle + 2.2F * steepness - 0.15F);
    color = with_clearings(palette, color, bare, mottle + 1.3F * min(steepness, 0.4F) - 0.15F);
    color = mix(color, colors(palette.rock), highland);
    lay_exotic_covers(surface, at, palette.ecology, [&](Biome cover, Floats share) TERRELLA_INLINE_LAMBDA {
        if (!any(share > 0)) return;
        color = mix(color, colors(palette.of(cover)) * (1 - 0.06F * mottle), 0.88F * share);
    });
    return color;
}

/// Frost lies in the hollows of ground that is too cold to lose it.
HWY_INLINE Triples with_frost(const Palette& palette, Triples color, const Surface& surface, std::size_t at,
                              Floats steepness) {
    const Floats frosty = smoothstep(252, 225, load(surface.temperature_k, at)) *
                          smoothstep(0, 0.1F, load(surface.moisture, at));
    if (!any(frosty > 0)) return color;
    const Floats lying = 0.02F * load(surface.ice, at) + 0.25F - load(surface.mottle, at) - 1.7F * steepness;
    const Floats cover = 0.45F * smoothstep(-0.7F, 0.9F, lying) + 0.3F * smoothstep(0, 0.22F, lying);
    return mix(color, colors(palette.of(Biome::ice_cap)), frosty * cover);
}

/// Wind scours ice blue in patches, and cracks show what lies below.
HWY_INLINE Triples ice_color(const Palette& palette, Biome kind, const Surface& surface, std::size_t at) {
    const Floats mottle = load(surface.mottle, at);
    const Floats blue = (0.75F * smoothstep(-0.7F, 1.4F, mottle) + 0.3F * smoothstep(0.28F, 0.42F, mottle)) *
                        palette.ice_stain;
    const Triples color = mix(colors(palette.of(kind)), colors(palette.crack), blue);
    return mix(color, colors(palette.crack), saturate(load(surface.substrate, at)));
}

/// What a volcanic site has laid over ground of this colour.
HWY_INLINE Triples with_coat(Triples color, const Surface& surface, std::size_t at) {
    if (surface.coat.empty()) return color;
    const auto& [red, green, blue] = surface.coat_color;
    return mix(color, Triples{load(red, at), load(green, at), load(blue, at)}, load(surface.coat, at));
}

HWY_INLINE Triples painted_color(const Paintbox& paints, const Surface& surface, std::size_t at) {
    const Floats stain = load(surface.stain, at);
    const Triples color = colors(gather(paints.by_tone.data(), palette_step(load(surface.tone, at))));
    const Triples warm = mix(color, colors(paints.warm_stain), saturate(stain));
    return with_coat(mix(warm, colors(paints.cool_stain), saturate(-stain)), surface, at);
}

/// The light that the ground gives off itself, in sRGB.
HWY_INLINE Triples glow_at(const Palette& palette, const Surface& surface, std::size_t at) {
    if (!palette.glows()) return {};
    return colors(gather(palette.paints->glow.data(),
                         palette_step(load(surface.glow_k, at) * (1 / palette.paints->hottest_k))));
}

struct Ground {
    Triples color;
    /// The shares of each pixel that are dry land, open water and ice.
    Floats land, water, ice;
    /// Pixels inland from the sea's or a lake's shore.
    Floats shore_px;
};

/// `steepness` is the slope as it is drawn, exaggerated. Only a view from nearby needs `close`.
HWY_INLINE Ground ground_at(const Palette& palette, const Surface& surface, std::size_t at,
                            std::size_t row_length, const Sloped& height, Floats steepness,
                            const CloseUp* close = nullptr) {
    if (palette.paints) return {painted_color(*palette.paints, surface, at), 1, 0, 0, 1e6F};
    Ground ground{{}, 1, 0, 0, palette.ecology.has_sea ? height.inside_px() : 1e6F};
    Floats depth_m = -height.value;
    const Floats lake_m = load(surface.lake_depth_m, at);
    if (any(lake_m > -30)) {
        const Floats lake_px =
            select(lake_m > -30, -Sloped(surface.lake_depth_m, at, row_length).inside_px(), 1e6F);
        Floats like_sea_m = palette.is_true_color ? palette.shallowest_lake_m + 0.06F * lake_m * lake_m
                                                  : 130 + 5 * max(lake_m, 0);
        // A river takes on the colour of the shallows as it nears its mouth.
        if (close != nullptr && palette.ecology.has_sea) like_sea_m *= smoothstep(0, 2, height.value);
        depth_m = select(lake_px < ground.shore_px, like_sea_m * palette.lake_scale, depth_m);
        ground.shore_px = min(ground.shore_px, lake_px);
    }
    ground.land = saturate(ground.shore_px + 0.5F);
    Triples water{};
    if (any(ground.land < 1)) {
        water = colors(
            gather(palette.by_depth.data(), palette_step(sqrt(max(depth_m, 0) * (1 / palette.deepest_m)))));
    }
    Triples land{};
    if (any(ground.land > 0)) {
        land = land_color(palette, surface, at, steepness);
        if (close != nullptr) land = close_land_color(palette, land, surface, at, steepness, *close);
        land = with_coat(with_frost(palette, land, surface, at, steepness), surface, at);
    }

    const Floats afloat = ice_on_water(surface, at, palette.ecology);
    if (any(afloat > -3)) {
        // Snow thins out over a few degrees and slides off cliffs; at sea, floes lie off a sharp edge.
        const Floats ice = load(surface.ice, at);
        const Floats mottle = load(surface.mottle, at);
        Floats snow =
            (0.45F * smoothstep(-2.9F, 2.9F, ice) + 0.55F * smoothstep(-0.45F, 0.45F, ice)) *
            (1 - 0.45F * smoothstep(0.7F, 1.6F, steepness + 0.25F * mottle) * smoothstep(14, 4, ice));
        if (close != nullptr) snow = close_snow(snow, ice, steepness, *close);
        const Floats floes =
            mix(0.25F * smoothstep(-3, 0, afloat), 0.75F + 0.25F * smoothstep(0, 3.5F, afloat),
                smoothstep(-0.2F, 0.2F, afloat));
        land = mix(land, ice_color(palette, Biome::ice_cap, surface, at), snow);
        water = mix(water, ice_color(palette, Biome::ice_shelf, surface, at), floes);
        ground.ice = floes * (1 - ground.land) + snow * ground.land;
    }
    ground.color = water * (1 - ground.land) + land * ground.land;
    ground.water = (1 - ground.land) * (1 - ground.ice);

    return ground;
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
