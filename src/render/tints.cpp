#include "render/tints.h"

#include "base/numbers.h"
#include "body/star_color.h"

namespace terrella {
namespace {

/// Leaves absorb where their star is brightest: all they can under a red dwarf, and less blue under a hot
/// star (Kiang et al. 2007).
constexpr std::array<ColorStop, 7> plants_by_star_k{{{2800, Color::hex(0x2a2028)},
                                                     {3700, Color::hex(0x45262c)},
                                                     {4400, Color::hex(0x503f24)},
                                                     {5000, Color::hex(0x3d4d24)},
                                                     {5772, Color::hex(0x364d25)},
                                                     {6600, Color::hex(0x25503e)},
                                                     {8500, Color::hex(0x26485c)}}};

std::optional<Color> color_from(const std::string& text, std::uint32_t fallback = 0) {
    if (const auto code = parse_color(text)) return Color::hex(*code);
    return fallback != 0 ? std::optional(Color::hex(fallback)) : std::nullopt;
}

}  // namespace

Tints::Tints(const Planet& planet) {
    const std::vector<std::uint32_t> codes =
        parse_colors(planet.body ? planet.body->color_ramp : planet.color_ramp);
    for (const std::uint32_t code : codes)
        ramp.push_back({to_float(ramp.size()) / to_float(codes.size() - 1), Color::hex(code)});
    if (!planet.body) return;
    const Body& body = *planet.body;
    const Weathered& form = body.weathered();
    ground = color_from(body.ground_color, form.ground);
    plants = color_from(body.plant_color, form.plants)
                 .value_or(terrella::ramp(plants_by_star_k, to_float(body.star_temperature_k)));
    sea = color_from(body.sea_color, form.sea);
    shelf = color_from(body.shelf_color, body.sea_color.empty() ? form.shelf : 0);
    if (sea && !shelf) shelf = *sea * 1.7F;
    ice = color_from(body.ice_color);
    sky = color_from(body.sky_color);
    clouds = color_from(body.cloud_color, body.is_veiled() ? 0xf4e6c0 : 0);
    rings = color_from(body.ring_color);
}

float luma_of(Color color) {
    return 0.3F * color.r + 0.59F * color.g + 0.11F * color.b;
}

Color recolored(Color color, Color usual, Color wanted) {
    const auto channel = [](float value, float from, float to) {
        return saturate((value + 0.03F) * (to + 0.03F) / (from + 0.03F) - 0.03F);
    };
    return {channel(color.r, usual.r, wanted.r), channel(color.g, usual.g, wanted.g),
            channel(color.b, usual.b, wanted.b)};
}

Color in_hue_of(Color color, Color wanted, float share) {
    // Pale colours have little room for hue.
    const float luma = luma_of(color);
    const float strength =
        std::min(luma / (luma_of(wanted) + 0.02F), 2.6F * (1.05F - luma) / (luma_of(wanted) + 0.25F));
    const auto channel = [&](float value) { return saturate(luma + strength * (value - luma_of(wanted))); };
    return mix(color, Color{channel(wanted.r), channel(wanted.g), channel(wanted.b)}, share);
}

}  // namespace terrella
