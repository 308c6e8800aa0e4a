#include "render/captions.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace {

/// To three figures or the nearest whole number, with commas and a true minus sign.
std::string figure(double value) {
    const std::string_view sign = value < 0 ? "−" : "";
    if (std::abs(value) < 100) return fmt::format("{}{:.3g}", sign, std::abs(value));
    return fmt::format("{}{}", sign, fmt::group_digits(std::llround(std::abs(value))));
}

}  // namespace

Caption caption_of(const Planet& planet) {
    const std::string radius = figure(planet.radius_m / 1000) + " km";
    if (!planet.body) {
        const std::string range =
            fmt::format("{} to {} m", figure(planet.lowest_m), figure(planet.highest_m));
        return {planet.name, "Relief", {{"Radius", radius}, {"Heights", range}}};
    }
    const Body& body = *planet.body;
    std::string subtitle = as_label(kind_of(body.planet_class).name);
    subtitle += body.parent.empty() ? " world" : " moon of " + body.parent;
    if (body.name != body.id) subtitle += "  ·  " + body.id;
    const std::string air = as_label(kind_of(body.atmosphere).name);
    return {
        body.name,
        subtitle,
        {{"Star", body.system.empty() ? body.star_type : fmt::format("{}, {}", body.system, body.star_type)},
         {"Orbit", fmt::format("{} AU, {} days", figure(body.distance_au), figure(body.period_days))},
         {"Size", fmt::format("{} radius, {} g", radius, figure(body.gravity_g))},
         {"Atmosphere",
          body.pressure_atm > 0 ? fmt::format("{}, {} atm", air, figure(body.pressure_atm)) : air},
         {"Hydrosphere", fmt::format("{}, {:.0f}% land", as_label(kind_of(body.hydrosphere).name),
                                     100 * body.land_fraction)}}};
}

std::vector<LegendEntry> legend_of(const Planet& planet, const Palette& palette, const Survey& survey) {
    std::vector<LegendEntry> entries;
    for (std::size_t biome = 0; biome < biome_count; ++biome) {
        if (survey.biomes[biome]) {
            entries.push_back({std::string(biome_kinds[biome].name), palette.biomes[biome]});
        }
    }
    if (palette.has_climate) return entries;
    for (const float height_m :
         {16e3F, 8e3F, 6e3F, 4e3F, 2e3F, 1e3F, 500.0F, 100.0F, -100.0F, -2e3F, -4e3F, -6e3F, -8e3F}) {
        if (height_m < planet.lowest_m || height_m > planet.highest_m) continue;
        entries.push_back({figure(height_m) + " m", palette.of_height(height_m)});
    }
    return entries;
}

}  // namespace terrella
