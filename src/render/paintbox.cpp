#include "render/paintbox.h"

#include "base/numbers.h"
#include "body/derive.h"
#include "body/star_color.h"

namespace terrella {
namespace {

/// A black body's hue, as film shows it: redder where dim and yellower where bright. Brightness falls more
/// slowly than Planck's law has it, so that a flow and its crust can both be seen.
Color glow_of(float kelvin, float hottest_k) {
    if (kelvin < 650) return {};
    const Color hue = Color::hex(*parse_color(black_body_color(kelvin)));
    const float brightness =
        1.25F * std::exp(-4.9F * (hottest_k / kelvin - 1)) * smoothstep(650, 900, kelvin);
    const float excess = std::max(brightness - 0.8F, 0.0F);
    return {saturate(hue.r * brightness),
            saturate(hue.g * brightness * std::min(0.62F + 0.3F * brightness, 1.0F) + 0.2F * excess),
            saturate(hue.b * square(brightness) * 0.6F + 0.3F * excess * excess)};
}

}  // namespace

Paintbox::Paintbox(const Body& body, const Tints& tints, bool is_true_color) {
    const Paints& paints = body.subtype_row().paints;
    std::vector<ColorStop> stops = tints.ramp;
    for (std::size_t stop = 0; tints.ramp.empty() && stop < paints.tones.size(); ++stop) {
        stops.push_back({to_float(stop) / 4, Color::hex(paints.tones[stop])});
    }
    std::optional<Color> hue = tints.ground;
    if (body.is_giant() && tints.clouds) hue = tints.clouds;
    if (body.is_ice_shell() && tints.ice) hue = tints.ice;

    const Color usual = ramp(stops, 0.55F);
    const bool is_on_paper = !is_true_color && !body.is_giant() && body.planet_class != PlanetClass::molten;
    const auto finish = [&](Color color, float share) {
        if (hue)
            color = mix(in_hue_of(color, *hue, 0.55F * share), recolored(color, usual, *hue), 0.3F * share);
        return is_on_paper ? mix(color, Color::hex(0xf6f0e2), 0.16F) : color;
    };
    for (std::size_t step = 0; step < steps; ++step)
        by_tone.push_back(pixel_of(finish(ramp(stops, to_float(step) / (steps - 1)), 1)));
    warm_stain = finish(tints.ramp.empty() ? Color::hex(paints.warm_stain) : ramp(stops, 0.2F), 0.3F);
    cool_stain = finish(tints.ramp.empty() ? Color::hex(paints.cool_stain) : ramp(stops, 0.45F), 0.6F);

    hottest_k = to_float(terrella::hottest_k(body));
    if (held_temperature_k(body) < 600 && body.planet_class != PlanetClass::volcanic) return;
    for (std::size_t step = 0; step < steps; ++step)
        glow.push_back(pixel_of(glow_of(hottest_k * to_float(step) / (steps - 1), hottest_k)));
}

Color Paintbox::of(float tone, float stain) const {
    return mix(color_of(by_tone[to_size(saturate(tone) * (steps - 1))]), stain > 0 ? warm_stain : cool_stain,
               std::abs(stain));
}

}  // namespace terrella
