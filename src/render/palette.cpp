#include "render/palette.h"

#include "base/numbers.h"
#include "body/units.h"

namespace terrella {
namespace {

constexpr Color hex(std::uint32_t code) {
    return Color::hex(code);
}

// Stops are in metres on an Earth, and are stretched to each planet's range.
constexpr float earth_highest_m = 7000;
constexpr float earth_deepest_m = 8000;

constexpr std::array<ColorStop, 9> map_depths{{{0, hex(0xbfe1ef)},
                                               {55, hex(0xadd4e9)},
                                               {160, hex(0x9fcae3)},
                                               {900, hex(0x94bfdb)},
                                               {2600, hex(0x86b4d4)},
                                               {3800, hex(0x75a6cb)},
                                               {5000, hex(0x6395bf)},
                                               {6300, hex(0x5587b4)},
                                               {8000, hex(0x4674a4)}}};
constexpr std::array<ColorStop, 7> true_depths{{{0, hex(0x24606e)},
                                                {22, hex(0x1a4c64)},
                                                {90, hex(0x123450)},
                                                {450, hex(0x0e2744)},
                                                {2600, hex(0x0b1f3a)},
                                                {5000, hex(0x091a33)},
                                                {8000, hex(0x08162d)}}};
constexpr std::array<ColorStop, 8> map_heights{{{0, hex(0x8db48a)},
                                                {200, hex(0xa5c192)},
                                                {500, hex(0xc8cf9e)},
                                                {1000, hex(0xdcd0a0)},
                                                {1900, hex(0xcfb48e)},
                                                {3200, hex(0xbba08c)},
                                                {4800, hex(0xd2c8c2)},
                                                {7000, hex(0xf8f8f8)}}};
constexpr std::array<ColorStop, 7> true_heights{{{0, hex(0x2e4824)},
                                                 {300, hex(0x45562c)},
                                                 {750, hex(0x736c40)},
                                                 {1500, hex(0x927c56)},
                                                 {3200, hex(0x857360)},
                                                 {5000, hex(0xa9a198)},
                                                 {7000, hex(0xeef0f2)}}};
constexpr std::array<ColorStop, 5> dry_heights{{{0, hex(0x4f4a52)},
                                                {1000, hex(0x80706a)},
                                                {2400, hex(0xab8d70)},
                                                {4400, hex(0xcfb592)},
                                                {7000, hex(0xf2ebde)}}};

constexpr Color usual_ground = hex(0xc2a67e);
constexpr Color usual_plants = hex(0x364d25);

template <class ColorAt>
std::vector<Pixel> table_from(const ColorAt& color_at) {
    std::vector<Pixel> table(Palette::steps);
    for (std::size_t step = 0; step < table.size(); ++step)
        table[step] = pixel_of(color_at(square(to_float(step) / (Palette::steps - 1))));
    return table;
}

std::vector<Pixel> table_of(std::span<const ColorStop> stops) {
    return table_from([&](float share) { return ramp(stops, stops.back().at * share); });
}

/// True colours take a tint's brightness too. A map's keep their own, and take only some of its hue.
Color tinted(Color color, Color usual, std::optional<Color> tint, bool is_true_color) {
    if (!tint) return color;
    if (is_true_color) return recolored(color, usual, *tint);
    const Color change = *tint + usual * -1;
    const float departure = std::abs(change.r) + std::abs(change.g) + std::abs(change.b);
    return in_hue_of(color, *tint, std::min(2.4F * departure / (luma_of(usual) + 0.2F), 0.55F)) *
           std::pow(luma_of(*tint) / luma_of(usual) + 0.01F, 0.15F);
}

float warmth_of(Color color) {
    return saturate(3 * (color.r - color.b));
}

Color sea_color(float depth_m, const Tints& tints, bool is_true_color) {
    const Color usual = is_true_color ? ramp(true_depths, depth_m) : ramp(map_depths, depth_m);
    const Color deep = tinted(usual, hex(0x0b1f3a), tints.sea, is_true_color);
    if (!tints.shelf) return deep;
    // However it is stained, a shelf must still read as water.
    const Color shallow = is_true_color ? *tints.shelf : tinted(usual, hex(0x1a4c64), tints.shelf, false);
    const float stain = 0.45F * smoothstep(170, 0, depth_m) + 0.2F * smoothstep(600, 60, depth_m);
    const float warmth = warmth_of(*tints.shelf);
    return mix(deep, shallow, stain * (is_true_color ? mix(1.4F, 0.85F, warmth) : mix(1.0F, 0.45F, warmth)));
}

/// How much of a biome's colour is that of its plants rather than of its ground.
float leafiness(const BiomeKind& biome) {
    return smoothstep(0.55F, 0.3F, luma_of(biome.true_color));
}

Color biome_color(Biome biome, const Tints& tints, bool has_life, bool is_true_color) {
    if (biome <= Biome::shallow_sea)
        return sea_color(std::array{5000.0F, 2000.0F, 60.0F}[to_size(biome)], tints, is_true_color);
    const BiomeKind& kind = kind_of(biome);
    const Color usual = is_true_color ? kind.true_color : kind.map_color;
    if (biome == Biome::ice_cap || biome == Biome::ice_shelf)
        return tinted(usual, hex(0xe8ecf0), tints.ice, is_true_color);
    const Color ground = tinted(usual, usual_ground, tints.ground, is_true_color);
    if (biome == Biome::dune_sea) return ground;
    if (biome > Biome::rainforest) return usual;
    if (has_life)
        return mix(ground, tinted(usual, usual_plants, tints.plants, is_true_color), leafiness(kind));

    // Without life, damp ground is only darker.
    const Color damp = tints.plants.value_or(usual);
    return mix(in_hue_of(ground, tints.ground.value_or(usual_ground), 1),
               is_true_color ? damp : in_hue_of(usual, damp, 1), leafiness(kind));
}

/// Averages each row over `radius` to either side, and returns it as a column.
std::vector<Color> blur_and_turn(const std::vector<Color>& table, int radius) {
    constexpr int steps = Palette::steps;
    std::vector<Color> turned(table.size());
    for (int row = 0; row < steps; ++row) {
        const auto at = [&](int column) {
            return table[to_size(row * steps + std::clamp(column, 0, steps - 1))];
        };
        Color sum;
        for (int column = -radius; column <= radius; ++column) sum = sum + at(column);
        for (int column = 0; column < steps; ++column) {
            turned[to_size(column * steps + row)] = sum * (1 / to_float(2 * radius + 1));
            sum = sum + at(column + radius + 1) + at(column - radius) * -1;
        }
    }
    return turned;
}

std::vector<Pixel> climate_table(const Palette& palette) {
    std::vector<Color> table;
    table.reserve(square(Palette::steps));
    for (std::size_t row = 0; row < Palette::steps; ++row) {
        const float kelvin =
            mix(Palette::coldest_k, Palette::hottest_k, to_float(row) / (Palette::steps - 1));
        for (std::size_t column = 0; column < Palette::steps; ++column) {
            table.push_back(palette.of(climate_biome(kelvin, to_float(column) / (Palette::steps - 1))));
        }
    }
    for (const int radius : {palette.is_true_color ? 8 : 13, 10, 9, 7}) table = blur_and_turn(table, radius);
    std::vector<Pixel> pixels(table.size());
    std::transform(table.begin(), table.end(), pixels.begin(), pixel_of);
    return pixels;
}

}  // namespace

Palette::Palette(const Terrain& terrain, bool wants_true_color)
    : is_true_color(wants_true_color), has_climate(terrain.has_surface()), ecology(terrain.planet()) {
    const Planet& planet = terrain.planet();
    lowest_land_m = planet.has_sea ? 0 : planet.lowest_m;
    highest_m =
        std::max(planet.has_sea ? std::max(planet.highest_m, 0.6F * earth_highest_m) : planet.highest_m,
                 lowest_land_m + 1);
    deepest_m = std::clamp(-planet.lowest_m, 0.5F * earth_deepest_m, earth_deepest_m);
    const Tints tints(planet);
    if (planet.body && !planet.body->is_weathered()) {
        paints.emplace(*planet.body, tints, is_true_color);
        ecology.has_sea = false;
        return;
    }
    by_depth =
        table_from([&](float share) { return sea_color(share * earth_deepest_m, tints, is_true_color); });
    // In the colour of an amber shelf, a river would look like a road.
    if (tints.shelf) shallowest_lake_m += 300 * warmth_of(*tints.shelf);
    by_height = !planet.has_sea ? table_of(dry_heights)
                : is_true_color ? table_of(true_heights)
                                : table_of(map_heights);
    if (!tints.ramp.empty()) {
        // A user's ramp has the sea in its lower half, if there is one.
        const float shore = planet.has_sea ? 0.5F : 0;
        by_height = table_from(
            [&](float share) { return ramp(tints.ramp, mix(1.02F * shore, 1.0F, std::sqrt(share))); });
        if (planet.has_sea)
            by_depth =
                table_from([&](float share) { return ramp(tints.ramp, 0.49F * (1 - std::sqrt(share))); });
        has_climate = false;
    }

    const auto as_ground = [&](Color color) {
        return tinted(color, usual_ground, tints.ground, is_true_color);
    };
    for (std::size_t biome = 0; biome < biome_count; ++biome) {
        biomes[biome] = biome_color(static_cast<Biome>(biome), tints, ecology.has_life, is_true_color);
    }
    rock = as_ground(is_true_color ? hex(0x77664f) : hex(0xc2ab90));
    const Color grey = hex(is_true_color ? 0x60605a : 0xcbc6c0);
    crag = mix(grey, as_ground(grey), ecology.has_life ? 0.2F : 0.4F);
    const Color quartz = hex(is_true_color ? 0xc2b698 : 0xf8edc6);
    sand = mix(quartz, as_ground(quartz), 0.4F);
    pale_soil = as_ground(hex(is_true_color ? 0xdcc398 : 0xecdcba));
    dark_soil = as_ground(hex(is_true_color ? 0x8a5c3a : 0xc3a17c));
    if (!ecology.has_life && tints.plants)
        dark_soil = mix(dark_soil, *tints.plants, is_true_color ? 0.8F : 0.3F);
    if (planet.body) contrast = planet.body->weathered().contrast;
    crack = hex(is_true_color ? 0x35607f : 0x7aa7c9);
    ice_stain = 0.2F * (is_true_color ? 1 : 0.65F);
    if (has_climate) by_climate = climate_table(*this);
}

Color Palette::of_height(float height_m) const {
    const bool is_sea = ecology.has_sea && height_m <= 0;
    const float share =
        is_sea ? -height_m / deepest_m : (height_m - lowest_land_m) / (highest_m - lowest_land_m);
    return color_of((is_sea ? by_depth : by_height)[to_size(std::sqrt(saturate(share)) * (steps - 1))]);
}

void Palette::spread_depths(float depth_m) {
    lake_scale *= depth_m / deepest_m;
    deepest_m = depth_m;
}

void sample_surface(const Terrain& terrain, const Directions& directions, double spacing_m,
                    Surface& surface) {
    if (terrain.has_surface()) return terrain.surface(directions, spacing_m, surface);
    surface.resize(directions.size());
    terrain.heights(directions, spacing_m, surface.height_m);
    std::fill(surface.lake_depth_m.begin(), surface.lake_depth_m.end(), -100.0F);
    std::fill(surface.ice.begin(), surface.ice.end(), -100.0F);
}

/// About one pixel of the default map.
constexpr double usual_pixel_rad = 0.0015;

/// The factors and powers were chosen by eye. At the usual pixel, Earth is drawn 22 times as steep as it is.
float relief_exaggeration(const Planet& planet, double spacing_m) {
    constexpr double earth_highest_over_radius = 8800 / earth_radius_m;
    if (planet.body && !planet.body->is_weathered()) {
        // Craters and cliffs are as steep from afar as they are from close by, once they can be seen.
        const double steepness = std::max(planet.highest_m, 1.0F) / planet.radius_m;
        return to_float(
            std::max(0.032 / steepness * std::pow(spacing_m / planet.radius_m / usual_pixel_rad, 0.25), 1.0));
    }
    const double range_m = planet.has_sea ? planet.highest_m : (planet.highest_m - planet.lowest_m) / 2;
    const double ruggedness = std::max(range_m / planet.radius_m / earth_highest_over_radius, 0.7);
    return to_float(
        std::max(226 * std::pow(spacing_m / planet.radius_m, 0.36) / std::pow(ruggedness, 0.8), 1.0));
}

float window_exaggeration(const Planet& planet, double spacing_m) {
    const double fading = std::pow(std::min(spacing_m / planet.radius_m / usual_pixel_rad, 1.0), 0.3);
    return std::max(relief_exaggeration(planet, spacing_m) * to_float(fading), 1.0F);
}

}  // namespace terrella
