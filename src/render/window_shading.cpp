#include "render/window_shading.h"

#include "render/ink.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/window_shading.cpp"
#include <hwy/foreach_target.h>

#include "render/relief-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// A vector of pixels: where they lie in a tile's arrays, and the ground there.
struct Pixels {
    std::size_t in_surface, in_tile, in_ink;
    Sloped height;
    GroundScale scale;
    /// Slopes as they are drawn.
    Floats east, north;
};

/// The rise of a field towards the east and the north, over the distance of one spacing.
HWY_INLINE std::pair<Floats, Floats> rises_of(const Sloped& field, const PixelShapes& shapes,
                                              std::size_t at) {
    if (shapes.empty()) return {field.right, field.up};
    return {field.right * load(shapes.east_by_right, at) + field.up * load(shapes.east_by_up, at),
            field.right * load(shapes.north_by_right, at) + field.up * load(shapes.north_by_up, at)};
}

/// The light relative to level ground's, less 1. Lesser lights from west and north model the ridges that
/// point at the main one, and steep ground is darker whichever way it faces.
HWY_INLINE Floats modelling(Floats east, Floats north) {
    const Floats level = 1 / sqrt(1 + east * east + north * north);
    // A slope that is turned from the light still shows its form.
    const Floats facing = 1 + 0.75F * (east - north);
    const Floats main = select(facing < 0.5F, 0.25F / max(1 - facing, 0.5F), facing);
    const Floats sides = max(1 + 1.1F * east, 0) + max(1 - 1.1F * north, 0);
    return (0.6F * main + 0.2F * sides) * mix(level, 1, 0.15F) - 1;
}

struct Light {
    /// As from `modelling`.
    Floats relief;
    /// From -1 on a valley's floor to 1 on a ridge.
    Floats prominence;
};

HWY_INLINE Light light_at(const WindowLook& look, const WindowTile& tile, const Pixels& at, Floats land) {
    const Floats gain = mix(1, look.light_gain, land);
    const Floats fine = modelling(at.east * gain, at.north * gain);
    if (look.relief_m == 0) return {fine, 0};
    const Landforms& forms = tile.landforms;
    const float steepening = look.exaggeration * look.broad_light_gain;
    const Floats broad = modelling(load(forms.east_slope, at.in_tile) * steepening,
                                   load(forms.north_slope, at.in_tile) * steepening);
    const Floats above = (at.height.value - load(forms.around_m, at.in_tile)) * (0.5F / look.relief_m);
    return {mix(fine, 0.8F * fine + 0.3F * broad, land), land * above / sqrt(1 + above * above)};
}

/// Within one biome, low ground is drawn greener and high ground paler and warmer.
HWY_INLINE Triples with_height_tint(const WindowLook& look, const Ground& ground, Floats height_m) {
    const Floats high = saturate((height_m - look.lowest_m) * (1 / (look.highest_m - look.lowest_m)));
    const Floats share = ground.land * (1 - ground.ice) * closeness(0.2F * look.spacing_m);
    const Triples lowland = ground.color * Triples{0.94F, 1, 0.96F};
    const Triples upland = mix(ground.color, colors(look.palette.pale_soil), 0.42F);
    return mix(ground.color, mix(lowland, upland, high), share);
}

HWY_INLINE Triples cartographic(const Ground& ground, const Light& light, Floats dry, float close) {
    // Shadows are cool and lights warm, and both are stronger on the heights, as in Imhof's maps.
    const Floats relief = light.relief * (1 + 0.2F * light.prominence) + 0.1F * light.prominence;
    const Floats afloat = 0.3F * dry * (1 - 0.7F * close);
    const Floats shadow = min(max(-relief, 0), 1) * mix(afloat, 0.62F - 0.12F * ground.ice, ground.land);
    const Floats glare = max(relief, 0) * mix(0.8F * afloat, 0.95F, ground.land);
    const Floats cool = mix(0.74F, 0.55F, ground.ice);
    const Triples color =
        ground.color * Triples{1 - shadow, 1 - mix(0.91F, 0.8F, ground.ice) * shadow, 1 - cool * shadow};
    return mix(color * (1 - 0.03F * ground.ice), Triples{1, 0.99F, 0.92F}, glare);
}

HWY_INLINE Triples photographic(const WindowLook& look, const Ground& ground, const Light& light, Floats dry,
                                float close) {
    const Floats shade =
        (light.relief + 0.08F * light.prominence) *
        mix(0.4F * (1 - close) * ground.water * dry, 0.6F + 0.15F * close - 0.28F * ground.ice, ground.land);
    // The picture is exposed for the ground in it, rather than for a planet's clouds.
    const Floats exposure = look.palette.paints ? 1 : 1 + close * (0.3F - 0.36F * ground.ice);
    // Bare rock would turn purple in as blue a shade as suits a whole planet.
    return ground.color * Triples{1 + shade, 1 + 0.95F * shade, 1 + mix(0.83F, 0.94F, close) * shade} *
           exposure;
}

/// How much of each pixel is contour line. Lines fade where they crowd, the index lines last.
HWY_INLINE Floats contours_at(const WindowLook& look, const Sloped& height) {
    const Floats rise_m = sqrt(height.right * height.right + height.up * height.up);
    const auto lines = [&](float interval_m, float width_px) TERRELLA_INLINE_LAMBDA {
        const Floats apart_px = interval_m / (rise_m + 1e-12F);
        const Floats steps = height.value * (1 / interval_m);
        // Level ground is no line, even at a contour's very height.
        return select(rise_m > 1e-5F * interval_m,
                      line_coverage((steps - floor(steps + 0.5F)) * apart_px, width_px), 0) *
               smoothstep(1.2F * look.hairline_px, 4 * look.hairline_px, apart_px);
    };
    return max(
        0.5F * lines(look.contour_interval_m, 0.85F * look.hairline_px),
        0.7F * lines(look.contour_interval_m * WindowLook::contours_per_index, 1.6F * look.hairline_px));
}

HWY_INLINE Triples with_contours(const WindowLook& look, Triples color, const Ground& ground,
                                 const Sloped& height) {
    if (look.contour_interval_m == 0) return color;
    const Triples on_land = colors(Color::hex(look.palette.is_true_color ? 0xe6d2a8 : 0x80562f));
    const Triples ink = mix(on_land, colors(Color::hex(0x4f86b0)), ground.ice);
    return mix(color, ink, contours_at(look, height) * saturate(ground.shore_px - 1));
}

HWY_INLINE Triples map_color(const WindowLook& look, const WindowTile& tile, const Pixels& at,
                             Ground ground) {
    const Palette& palette = look.palette;
    Floats ink = 0;
    if (!tile.river_ink.empty()) {
        // A river runs on through patches of snow, but not over an ice cap.
        const Floats open = 1 - ground.ice * smoothstep(0.5F, 3, load(tile.surface.ice, at.in_surface));
        // Water that is only a pixel or two wide would make the line look hollow.
        const auto is_dry = [&](std::size_t pixel)
                                TERRELLA_INLINE_LAMBDA { return load(tile.surface.lake_depth_m, pixel) < 0; };
        const std::size_t row = tile.tile.width + 2;
        const Mask by_a_bank = either(either(is_dry(at.in_surface - 1), is_dry(at.in_surface + 1)),
                                      either(is_dry(at.in_surface - row), is_dry(at.in_surface + row)));
        const Mask is_ashore = at.height.value > (look.palette.ecology.has_sea ? 0 : -HUGE_VALF);
        const Floats flows = max(ground.land, one_where(both(by_a_bank, is_ashore))) * open;
        ink = load(tile.river_ink, at.in_ink) * flows *
              mix(0.45F, 1, smoothstep(235, 260, load(tile.surface.temperature_k, at.in_surface)));
    }
    const Light light = light_at(look, tile, at, ground.land);
    // The sea's floor shows through it, but lakes and rivers are level.
    const Floats dry = one_where(load(tile.surface.lake_depth_m, at.in_surface) < 0);
    if (palette.is_true_color) {
        const Triples color = with_contours(look, photographic(look, ground, light, dry, at.scale.closeness),
                                            ground, at.height);
        return mix(color, colors(Color::hex(0x1f3f4a)), 0.7F * ink * ink);
    }
    if (palette.has_climate && !palette.paints && look.relief_m > 0)
        ground.color = with_height_tint(look, ground, at.height.value);
    Triples color =
        with_contours(look, cartographic(ground, light, dry, at.scale.closeness), ground, at.height);
    color = mix(color, colors(Color::hex(0x3579b5)), ink);
    const Floats shore = line_coverage(ground.shore_px, 0.95F * look.hairline_px);
    return mix(color, colors(Color::hex(0x3f76a2)), shore * (0.75F - 0.35F * ground.ice));
}

HWY_INLINE Ground close_ground(const WindowLook& look, const WindowTile& tile, const Pixels& at) {
    const std::size_t row_length = tile.tile.width + 2;
    const Floats steepness = sqrt(at.east * at.east + at.north * at.north);
    if (tile.grain.patches.empty())
        return ground_at(look.palette, tile.surface, at.in_surface, row_length, at.height, steepness);
    const auto rise_m = [&](std::size_t stride) TERRELLA_INLINE_LAMBDA {
        return 2 * at.height.value - load(tile.surface.height_m, at.in_surface - stride) -
               load(tile.surface.height_m, at.in_surface + stride);
    };
    const Floats crest =
        (rise_m(1) + rise_m(row_length)) * (1.5F * at.scale.exaggeration / at.scale.spacing_m);
    Floats broad_slope = 0;
    if (!tile.broad_height_m.empty()) {
        const auto [east_m, north_m] =
            rises_of(Sloped(tile.broad_height_m, at.in_surface, row_length), tile.shapes, at.in_tile);
        broad_slope = sqrt(east_m * east_m + north_m * north_m) * (1 / at.scale.spacing_m);
    }
    const CloseUp close{at.scale.closeness,
                        at.scale.spacing_m,
                        load(tile.grain.patches, at.in_surface),
                        load(tile.grain.speckle, at.in_surface),
                        clamp(crest, -1, 1),
                        broad_slope};
    return ground_at(look.palette, tile.surface, at.in_surface, row_length, at.height, steepness, &close);
}

HWY_INLINE Triples color_at(const WindowLook& look, const WindowTile& tile, const Pixels& at) {
    if (look.style == MapStyle::hillshade) {
        const Floats lines = look.contour_interval_m > 0 ? contours_at(look, at.height) : 0;
        return Triples{1, 1, 1} * (hillshade(at.east, at.north) * (1 - 0.7F * lines));
    }
    const Triples glow = glow_at(look.palette, tile.surface, at.in_surface);
    if (look.style == MapStyle::emission) return glow;
    const Ground ground = close_ground(look, tile, at);
    if (look.style == MapStyle::color) return ground.color;
    if (look.style == MapStyle::roughness)
        return Triples{1, 1, 1} * roughness_of(ground, glow, look.is_all_ice);
    return map_color(look, tile, at, ground) * (1 - 0.6F * glow.x) + glow;
}

}  // namespace

void shade_window_kernel(const WindowLook& look, const WindowTile& tile, Band& band) {
    const std::size_t width = tile.tile.width;
    for (std::size_t row = 0; row < tile.tile.height; ++row) {
        const GroundScale scale =
            tile.shapes.empty() ? GroundScale{look.spacing_m, look.exaggeration, closeness(look.spacing_m)}
                                : tile.shapes.scale_of_row[row];
        const float steepening = scale.exaggeration / scale.spacing_m;
        const std::span pixels =
            band.row(to_size(tile.tile.top) + row).subspan(to_size(tile.tile.left), width);
        for (std::size_t x = 0; x < width; x += lanes) {
            const std::size_t in_surface = (row + 1) * (width + 2) + x + 1;
            const Sloped height(tile.surface.height_m, in_surface, width + 2);
            const auto [east_m, north_m] = rises_of(height, tile.shapes, row * width + x);
            const Pixels at{in_surface, row * width + x,     row * Ink::tile_px + x, height,
                            scale,      east_m * steepening, north_m * steepening};
            store(pixels_of(color_at(look, tile, at), 1), pixels, x);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(shade_window_kernel);

void WindowTile::sample(const Terrain& terrain, const WindowLook& look, const Directions& directions,
                        double spacing_m) {
    if (look.style == MapStyle::hillshade) {
        surface.height_m.resize(directions.size());
        return terrain.heights(directions, spacing_m, surface.height_m);
    }
    sample_surface(terrain, directions, spacing_m, surface);
    const bool is_close =
        shapes.empty()
            ? closeness(look.spacing_m) > 0
            : std::ranges::any_of(shapes.scale_of_row, [](GroundScale row) { return row.closeness > 0; });
    if (is_close && !look.palette.paints) grain.sample(directions, terrain.planet().radius_m, spacing_m);

    // Hummocks would pass for the slope of a shore, and scatter sand over every coastal flat.
    constexpr double broad_spacing_m = 80;
    const auto is_low = [](float height_m) { return std::abs(height_m) < highest_beach_m; };
    const bool may_have_beach = look.palette.ecology.has_sea && beach_share(to_float(spacing_m)) > 0 &&
                                std::ranges::any_of(surface.height_m, is_low);
    broad_height_m.resize(may_have_beach ? directions.size() : 0);
    if (may_have_beach) terrain.heights(directions, std::max(spacing_m, broad_spacing_m), broad_height_m);
}

void shade_window_tile(const WindowLook& look, const WindowTile& tile, Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_window_kernel)(look, tile, band);
}

}  // namespace terrella
#endif
