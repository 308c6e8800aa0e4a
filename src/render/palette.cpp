#include "render/palette.h"

#include "base/numbers.h"

namespace terrella {
namespace {

constexpr Color hex(std::uint32_t code) {
    return Color::hex(code);
}

// Stops are in metres on an Earth, and are stretched to each planet's range.
constexpr float earth_highest_m = 7000;
constexpr float earth_deepest_m = 8000;

constexpr std::array<ColorStop, 8> map_depths{{{0, hex(0xc4e2ec)},
                                               {160, hex(0xa8d0e4)},
                                               {900, hex(0x9ac4dd)},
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

/// The minerals of a world's soil, by its subtype: how they tint bare ground, and its two extremes.
struct Soil {
    Color tint, pale, dark;
};

constexpr std::array<Soil, 8> soils{{
    {{1, 1, 1}, hex(0xdcc398), hex(0x8a5c3a)},
    {{1, 0.88F, 0.8F}, hex(0xd9ac80), hex(0x70402c)},
    {{1, 0.97F, 0.88F}, hex(0xe0c68c), hex(0x7c5c34)},
    {{0.92F, 0.93F, 0.97F}, hex(0xd2c4a8), hex(0x5c4c40)},
    {{1, 0.92F, 0.86F}, hex(0xe0bc94), hex(0x84482e)},
    {{1.02F, 1.03F, 1.07F}, hex(0xe4d4b2), hex(0x86684c)},
    {{0.94F, 0.87F, 0.84F}, hex(0xceac88), hex(0x56392f)},
    {{0.99F, 0.94F, 0.93F}, hex(0xdebea0), hex(0x7a4e40)},
}};

std::vector<Pixel> table_of(std::span<const ColorStop> stops) {
    std::vector<Pixel> table(Palette::steps);
    for (std::size_t step = 0; step < table.size(); ++step) {
        table[step] = pixel_of(ramp(stops, stops.back().at * square(to_float(step) / (Palette::steps - 1))));
    }
    return table;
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
    : is_true_color(wants_true_color),
      has_climate(terrain.has_surface()),
      is_ice_shell(terrain.planet().body && terrain.planet().body->is_ice_shell()),
      ecology(terrain.planet()) {
    const Planet& planet = terrain.planet();
    lowest_land_m = planet.has_sea ? 0 : planet.lowest_m;
    highest_m =
        std::max(planet.has_sea ? std::max(planet.highest_m, 0.6F * earth_highest_m) : planet.highest_m,
                 lowest_land_m + 1);
    deepest_m = std::clamp(-planet.lowest_m, 0.5F * earth_deepest_m, earth_deepest_m);
    by_depth = is_true_color ? table_of(true_depths) : table_of(map_depths);
    by_height = !planet.has_sea ? table_of(dry_heights)
                : is_true_color ? table_of(true_heights)
                                : table_of(map_heights);

    // A map shows the soil's colour only faintly.
    const Soil& soil = soils[planet.body ? to_size(planet.body->subtype) % soils.size() : 0];
    const Color tint = mix(Color{1, 1, 1}, soil.tint, is_true_color ? 0.8F : 0.22F);
    const auto tinted = [&](Color color) {
        return Color{color.r * tint.r, color.g * tint.g, color.b * tint.b};
    };
    for (std::size_t biome = 0; biome < biome_count; ++biome) {
        biomes[biome] = is_true_color ? biome_kinds[biome].true_color : biome_kinds[biome].map_color;
    }
    for (const Biome bare : {Biome::cold_desert, Biome::hot_desert, Biome::semi_desert, Biome::dune_sea}) {
        biomes[to_size(bare)] = tinted(of(bare));
    }
    rock = tinted(is_true_color ? hex(0x77664f) : hex(0xc2ab90));
    pale_soil = is_true_color ? soil.pale : mix(soil.pale, hex(0xf6ecd0), 0.6F);
    dark_soil = is_true_color ? soil.dark : mix(soil.dark, hex(0xe6cca4), 0.62F);
    crack = is_ice_shell ? mix(soil.dark, soil.pale, is_true_color ? 0.08F : 0.45F)
                         : hex(is_true_color ? 0x35607f : 0x7aa7c9);
    ice_stain = (is_ice_shell ? 0.45F : 0.2F) * (is_true_color ? 1 : 0.65F);
    if (is_ice_shell) {
        biomes[to_size(Biome::ice_cap)] = hex(is_true_color ? 0xcfccc5 : 0xebe9e4);
        biomes[to_size(Biome::ice_shelf)] = hex(is_true_color ? 0xc8c9c8 : 0xe3e6e8);
    }
    if (has_climate) by_climate = climate_table(*this);
}

Color Palette::of_height(float height_m) const {
    const bool is_sea = ecology.has_sea && height_m <= 0;
    const float share =
        is_sea ? -height_m / deepest_m : (height_m - lowest_land_m) / (highest_m - lowest_land_m);
    return color_of((is_sea ? by_depth : by_height)[to_size(std::sqrt(saturate(share)) * (steps - 1))]);
}

void sample_surface(const Terrain& terrain, const Directions& directions, double spacing_m,
                    Surface& surface) {
    if (terrain.has_surface()) return terrain.surface(directions, spacing_m, surface);
    surface.resize(directions.size());
    terrain.heights(directions, spacing_m, surface.height_m);
    std::fill(surface.lake_depth_m.begin(), surface.lake_depth_m.end(), -100.0F);
    std::fill(surface.ice.begin(), surface.ice.end(), -100.0F);
}

float relief_exaggeration(const Planet& planet, double spacing_m) {
    constexpr double earth_highest_over_radius = 8800 / 6.371e6;
    const double range_m = planet.has_sea ? planet.highest_m : (planet.highest_m - planet.lowest_m) / 2;
    const double ruggedness = std::max(range_m / planet.radius_m / earth_highest_over_radius, 0.7);
    return to_float(
        std::max(226 * std::pow(spacing_m / planet.radius_m, 0.36) / std::pow(ruggedness, 0.8), 1.0));
}

}  // namespace terrella
