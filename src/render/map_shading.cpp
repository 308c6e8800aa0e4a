#include "render/map_shading.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/map_shading.cpp"
#include <hwy/foreach_target.h>

#include "render/relief-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {
namespace {

/// Pixels to the nearest of the lines that cut `length_px` into `parts`.
HWY_INLINE Floats from_graticule_px(Floats pixel, std::size_t length_px, float parts) {
    const float apart_px = to_float(length_px) / parts;
    return pixel + 0.5F - apart_px * floor((pixel + 0.5F) * (1 / apart_px) + 0.5F);
}

/// `relief` is the light relative to level ground's, less 1.
HWY_INLINE Triples cartographic(const MapLook& look, const Ground& ground, Floats relief, Floats river) {
    // Shadows are cool and lights warm, as on a painted relief map.
    const Floats shadow =
        max(-relief, 0) * mix(0.3F - 0.19F * ground.ice, 0.66F - 0.14F * ground.ice, ground.land);
    const Floats light = max(relief, 0) * mix(0.42F, 0.95F, ground.land);
    Triples color = ground.color * Triples{1 - shadow, 1 - 0.95F * shadow, 1 - 0.76F * shadow};
    color = mix(color, Triples{1, 0.99F, 0.93F}, light * mix(0.6F, 1, ground.land));
    color = mix(color, colors(Color::hex(0x4a86b4)), river);
    const Floats coast = line_coverage(ground.shore_px, 0.95F * look.hairline_px);
    return mix(color, colors(Color::hex(0x3f6f94)), coast * (0.66F - 0.3F * ground.ice));
}

HWY_INLINE Triples photographic(const Ground& ground, Floats relief, Floats river) {
    const Floats shade = relief * mix(0.4F * ground.water, 0.6F - 0.24F * ground.ice, ground.land);
    const Triples color = ground.color * Triples{1 + shade, 1 + 0.96F * shade, 1 + 0.84F * shade};
    return mix(color, colors(Color::hex(0x1c3c4a)), 0.75F * river * river);
}

/// As `SlopeScales`, for a vector of pixels.
struct Scales {
    Floats right, up, contrast;
};

HWY_INLINE Triples shaded(const MapLook& look, const Surface& surface, std::size_t at, std::size_t row_length,
                          const Scales& scales, Floats river_ink) {
    Sloped height(surface.height_m, at, row_length);
    const Floats right = height.right * scales.right;
    const Floats up = height.up * scales.up;
    const Floats light = hillshade(right, up);
    if (look.style == MapStyle::hillshade) return {light, light, light};

    // Near a pole, rivers and the tints of the sea's floor would be drawn out into streaks.
    const Floats kept = is_annotated(look.style) ? smoothstep(0.2F, 1, scales.contrast) : 1;
    if (look.palette.ecology.has_sea && any(kept < 1)) {
        const Floats abyss_m = -0.55F * look.palette.deepest_m * smoothstep(-100, -900, height.value);
        height.value = select(both(height.value < -100, kept < 1),
                              mix(min(abyss_m, -100), height.value, 0.1F + 0.9F * kept), height.value);
    }
    const Ground ground =
        ground_at(look.palette, surface, at, row_length, height, sqrt(right * right + up * up));
    const Triples glow = glow_at(look.palette, surface, at);
    if (look.style == MapStyle::color) return ground.color;
    if (look.style == MapStyle::emission) return glow;
    if (look.style == MapStyle::roughness)
        return Triples{1, 1, 1} * roughness_of(ground, glow, look.is_all_ice);

    const Floats relief = (light * (1 / level_light) - 1) * scales.contrast;
    const Floats thawed = smoothstep(235, 260, load(surface.temperature_k, at));
    const Floats river = kept * river_ink * ground.land * (1 - ground.ice) * mix(0.45F, 1, thawed);
    const Triples color = look.style == MapStyle::cartographic ? cartographic(look, ground, relief, river)
                                                               : photographic(ground, relief, river);
    return color * (1 - 0.6F * glow.x) + glow;
}

}  // namespace

void shade_tile(const MapLook& look, const Equirectangular& map, Tile tile, const Surface& surface,
                std::span<const float> rivers, Band& band) {
    const std::size_t row_length = tile.width + 2;
    const float north_scale = to_float(look.exaggeration * to_double(map.height()) / (pi * look.radius_m));
    const bool is_cartographic = look.style == MapStyle::cartographic;
    const Triples graticule_color = colors(Color::hex(is_cartographic ? 0x2c4660 : 0xdde6f0));

    for (std::size_t row = 0; row < tile.height; ++row) {
        const std::size_t y = to_size(tile.top) + row;
        const double cos_lat = std::cos(map.latitude_rad(static_cast<std::ptrdiff_t>(y)));
        const float east_scale =
            to_float(look.exaggeration * to_double(map.width()) / (2 * pi * look.radius_m * cos_lat));
        const Scales scales{east_scale, north_scale, relief_contrast(to_float(cos_lat))};
        const Floats parallel =
            line_coverage(from_graticule_px(to_float(y), map.height(), 6), look.hairline_px);
        const std::span pixels = band.row(y).subspan(to_size(tile.left), tile.width);

        for (std::size_t x = 0; x < tile.width; x += lanes) {
            Triples color = shaded(look, surface, (row + 1) * row_length + x + 1, row_length, scales,
                                   load(rivers, row * Ink::tile_px + x));
            if (is_annotated(look.style)) {
                const Floats column = counting_from(to_float(to_size(tile.left) + x));
                const Floats meridian =
                    line_coverage(from_graticule_px(column, map.width(), 12), look.hairline_px);
                color =
                    mix(color, graticule_color, max(meridian, parallel) * (is_cartographic ? 0.24F : 0.15F));
            }
            store(pixels_of(color, 1), pixels, x);
        }
    }
}

void shade_projected_tile(const MapLook& look, const SlopeScales& scales, Tile tile, const Surface& surface,
                          std::span<const float> rivers, Band& band) {
    const std::size_t row_length = tile.width + 2;
    for (std::size_t row = 0; row < tile.height; ++row) {
        const std::span pixels = band.row(to_size(tile.top) + row).subspan(to_size(tile.left), tile.width);
        for (std::size_t x = 0; x < tile.width; x += lanes) {
            const std::size_t i = row * tile.width + x;
            const Triples color =
                shaded(look, surface, (row + 1) * row_length + x + 1, row_length,
                       {load(scales.right, i), load(scales.up, i), load(scales.contrast, i)},
                       load(rivers, row * Ink::tile_px + x));
            store(pixels_of(color, 1), pixels, x);
        }
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(shade_tile);
HWY_EXPORT(shade_projected_tile);

void shade_map_tile(const MapLook& look, const Equirectangular& map, Tile tile, const Surface& surface,
                    std::span<const float> rivers, Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_tile)(look, map, tile, surface, rivers, band);
}

void shade_map_tile(const MapLook& look, const SlopeScales& scales, Tile tile, const Surface& surface,
                    std::span<const float> rivers, Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_projected_tile)(look, scales, tile, surface, rivers, band);
}

}  // namespace terrella
#endif
