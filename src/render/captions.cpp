#include "render/captions.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/text.h"
#include "body/derive.h"

namespace terrella {
namespace {

std::vector<LegendEntry> painted_legend(const Body& body, const Paintbox& paints) {
    const auto of = [&](const char* name, float tone, float stain = 0) {
        return LegendEntry{name, paints.of(tone, stain)};
    };
    switch (body.planet_class) {
        case PlanetClass::barren:
            return {of("Dark plains", 0.15F), of("Highlands", 0.55F), of("Fresh craters", 0.9F)};
        case PlanetClass::frozen:
            return {of("Old ice", 0.3F), of("Fresh ice", 0.85F), of("Stained ice", 0.5F, 0.8F)};
        case PlanetClass::volcanic:
            return {of("Paterae and flows", 0.08F), of("Plains", 0.55F), of("Frost", 0.92F),
                    of("Plume fallout", 0.5F, 0.85F)};
        case PlanetClass::molten: {
            std::vector entries{of("Crust", 0.5F)};
            for (const std::size_t step : {190U, 220U, 255U}) {
                entries.push_back({figure(std::round(paints.hottest_k * to_double(step) / 2550) * 10) + " K",
                                   color_of(paints.glow[step])});
            }
            return entries;
        }
        default:
            return {of("High cloud", 0.9F), of("Deep cloud", 0.3F), of("Storms", 0.5F, 0.8F)};
    }
}

/// From the highest down.
std::vector<float> legend_heights_m(const Planet& planet) {
    std::vector<float> heights_m{16e3, 8e3, 6e3, 4e3, 2e3, 1e3, 500, 100, -100, -2e3, -4e3, -6e3, -8e3};
    std::erase_if(heights_m,
                  [&](float height_m) { return height_m < planet.lowest_m || height_m > planet.highest_m; });
    if (heights_m.size() >= 6) return heights_m;

    // Low relief needs steps of its own.
    const double least_step_m = std::max(planet.highest_m - planet.lowest_m, 1.0F) / 8;
    const double decade_m = std::pow(10, std::floor(std::log10(least_step_m)));
    const double step_m = decade_m * (least_step_m > 5 * decade_m ? 10 : least_step_m > 2 * decade_m ? 5 : 2);
    heights_m.clear();
    for (int steps = to_int(std::floor(planet.highest_m / step_m)); steps * step_m >= planet.lowest_m;
         --steps) {
        heights_m.push_back(to_float(steps * step_m));
    }
    if (heights_m.empty()) heights_m.push_back(planet.highest_m);
    return heights_m;
}

/// The share of land is not known once the sea has been raised or lowered.
std::string water_text(const Body& body) {
    const std::string kind = as_label(kind_of(body.hydrosphere).name);
    return body.sea_rise_m != 0 ? kind : fmt::format("{}, {:.0f}% land", kind, 100 * body.land_fraction);
}

}  // namespace

std::string figure(double value) {
    const std::string_view sign = value < 0 ? "−" : "";
    if (std::abs(value) < 100) return fmt::format("{}{:.3g}", sign, std::abs(value));
    return fmt::format("{}{}", sign, fmt::group_digits(std::llround(std::abs(value))));
}

std::string height_figure(double height_m) {
    return fmt::format("{}{:g}", height_m < 0 ? "−" : "", std::abs(height_m));
}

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
    if (body.is_giant()) subtitle = as_label(kind_of(body.planet_class).name);
    subtitle += fmt::format("  ·  {}", body.subtype_row().name);
    if (body.name != body.id) subtitle += "  ·  " + body.id;
    if (body.is_impression) subtitle += "  ·  An impression";
    const std::string air = as_label(kind_of(body.atmosphere).name);
    return {
        body.name,
        subtitle,
        {{"Star", body.system.empty() ? body.star_type : fmt::format("{}, {}", body.system, body.star_type)},
         {"Orbit", fmt::format("{} AU, {} days", figure(body.distance_au), figure(body.period_days))},
         {"Size", fmt::format("{} radius, {} g", radius, figure(body.gravity_g))},
         body.is_giant()
             ? Caption::Fact{"Day", figure(std::abs(body.day_hours)) + " hours"}
             : Caption::Fact{"Atmosphere", body.pressure_atm > 0
                                               ? fmt::format("{}, {} atm", air, figure(body.pressure_atm))
                                               : air},
         body.is_weathered() ? Caption::Fact{"Hydrosphere", water_text(body)}
                             : Caption::Fact{"Temperature", figure(held_temperature_k(body)) + " K"}}};
}

std::vector<LegendEntry> legend_of(const Planet& planet, const Palette& palette,
                                   std::bitset<biome_count> biomes) {
    if (palette.paints) return painted_legend(*planet.body, *palette.paints);
    std::vector<LegendEntry> entries;
    for (std::size_t biome = 0; biome < biome_count; ++biome) {
        if (biomes[biome] && palette.has_climate) {
            entries.push_back({std::string(biome_kinds[biome].name), palette.biomes[biome]});
        }
    }
    if (palette.has_climate) return entries;
    for (const float height_m : legend_heights_m(planet)) {
        entries.push_back({figure(height_m) + " m", palette.of_height(height_m)});
    }
    return entries;
}

}  // namespace terrella
