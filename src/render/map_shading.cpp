#include "render/map_shading.h"

#include "render/river_ink.h"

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

}  // namespace

void shade_tile(const MapLook& look, Tile tile, const Surface& surface, std::span<const float> rivers,
                Band& band) {
    const std::size_t row_length = tile.width + 2;
    const Equirectangular& map = look.projection;
    const float north_scale = to_float(look.exaggeration * to_double(map.height()) / (pi * look.radius_m));
    const bool is_cartographic = look.style == MapStyle::cartographic;
    const Triples graticule_color = colors(Color::hex(is_cartographic ? 0x2c4660 : 0xdde6f0));

    for (std::size_t row = 0; row < tile.height; ++row) {
        const std::size_t y = to_size(tile.top) + row;
        const double cos_lat = std::cos(map.latitude_rad(static_cast<std::ptrdiff_t>(y)));
        const float east_scale =
            to_float(look.exaggeration * to_double(map.width()) / (2 * pi * look.radius_m * cos_lat));
        // The projection draws the last few degrees out into streaks, so relief fades there.
        const float contrast = 0.15F + 0.85F * smoothstep(0.02F, 0.3F, to_float(cos_lat));
        const Floats parallel =
            line_coverage(from_graticule_px(to_float(y), map.height(), 6), look.hairline_px);
        const std::span pixels = band.row(y).subspan(to_size(tile.left), tile.width);

        for (std::size_t x = 0; x < tile.width; x += lanes) {
            const std::size_t at = (row + 1) * row_length + x + 1;
            const Sloped height(surface.height_m, at, row_length);
            const Floats east = height.right * east_scale;
            const Floats north = height.up * north_scale;
            const Floats light = hillshade(east, north);
            if (look.style == MapStyle::hillshade) {
                store(pixels_of({light, light, light}, 1), pixels, x);
                continue;
            }
            const Ground ground =
                ground_at(look.palette, surface, at, row_length, height, sqrt(east * east + north * north));
            Triples color = ground.color;
            const Triples glow = glow_at(look.palette, surface, at);
            if (look.style == MapStyle::emission) {
                color = glow;
            } else if (look.style == MapStyle::roughness) {
                color = Triples{1, 1, 1} * roughness_of(ground, glow, look.is_all_ice);
            } else if (look.style != MapStyle::color) {
                const Floats relief = (light * (1 / level_light) - 1) * contrast;
                const Floats thawed = smoothstep(235, 260, load(surface.temperature_k, at));
                const Floats river = load(rivers, row * RiverInk::tile_px + x) * ground.land *
                                     (1 - ground.ice) * mix(0.45F, 1, thawed);
                color = is_cartographic ? cartographic(look, ground, relief, river)
                                        : photographic(ground, relief, river);
                color = color * (1 - 0.6F * glow.x) + glow;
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

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {

HWY_EXPORT(shade_tile);

void shade_map_tile(const MapLook& look, Tile tile, const Surface& surface, std::span<const float> rivers,
                    Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_tile)(look, tile, surface, rivers, band);
}

}  // namespace terrella
#endif
