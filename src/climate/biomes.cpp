#include "climate/biomes.h"

#include "climate/ice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "climate/biomes.cpp"
#include <hwy/foreach_target.h>

#include "climate/cover-inl.h"

HWY_BEFORE_NAMESPACE();
namespace terrella::HWY_NAMESPACE {

/// Replaces the climate's biome wherever something lies over it.
void overlay_biomes(const Surface& surface, const Ecology& ecology, std::span<float> biomes) {
    const auto number = [](Biome biome) TERRELLA_INLINE_LAMBDA { return Floats(to_float(biome)); };
    for (std::size_t i = 0; i < biomes.size(); i += lanes) {
        Floats land = load(biomes, i);
        lay_exotic_covers(surface, i, ecology, [&](Biome cover, Floats share) TERRELLA_INLINE_LAMBDA {
            land = select(share > 0.5F, number(cover), land);
        });
        land = select(load(surface.ice, i) > 0, number(Biome::ice_cap), land);

        const Floats height_m = load(surface.height_m, i);
        Floats water = select(height_m > -200, number(Biome::shallow_sea),
                              select(height_m > -3000, number(Biome::middle_sea), number(Biome::deep_sea)));
        water = select(ice_on_water(surface, i, ecology) > 0, number(Biome::ice_shelf), water);
        const Floats inland = select(load(surface.lake_depth_m, i) > 0, water, land);
        store(select(height_m > (ecology.has_sea ? 0 : -HUGE_VALF), inland, water), biomes, i);
    }
}

}  // namespace terrella::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrella {
namespace {

HWY_EXPORT(overlay_biomes);

struct WhittakerRow {
    float below_k;
    /// From dry to wet, and the moisture at which each gives way to the next.
    std::array<Biome, 5> biomes;
    std::array<float, 4> limits;
};

using enum Biome;

// clang-format off
constexpr std::array<WhittakerRow, 6> whittaker{{
    {259, {polar_desert, polar_desert, polar_desert, polar_desert, polar_desert},         {1, 1, 1, 1}},
    {267, {polar_desert, tundra, tundra, tundra, tundra},                                 {0.15F, 1, 1, 1}},
    {277, {cold_desert, steppe, boreal_woodland, taiga, taiga},                           {0.17F, 0.33F, 0.46F, 1}},
    {288, {cold_desert, steppe, prairie, temperate_forest, temperate_rainforest},         {0.17F, 0.31F, 0.43F, 0.68F}},
    {295, {hot_desert, semi_desert, shrubland, subtropical_forest, subtropical_forest},   {0.15F, 0.26F, 0.43F, 1}},
    {1e9, {hot_desert, semi_desert, savanna, seasonal_forest, rainforest},                {0.15F, 0.26F, 0.45F, 0.57F}},
}};
// clang-format on

constexpr BiomeKind row(std::string_view name, std::uint32_t map_color, std::uint32_t true_color) {
    return {name, Color::hex(map_color), Color::hex(true_color)};
}

}  // namespace

const std::array<BiomeKind, biome_count> biome_kinds{
    row("Deep sea", 0x6497bf, 0x0a1c3a),
    row("Middle sea", 0x88b6d5, 0x0d2748),
    row("Shallow sea", 0xb3d6e6, 0x1a4a62),
    row("Ice cap", 0xf6f8fa, 0xe8ecf0),
    row("Polar desert", 0xcfcac2, 0x7c756e),
    row("Tundra", 0xbfc1ab, 0x6f6b52),
    row("Cold desert", 0xdbd0b6, 0xa8946f),
    row("Boreal woodland", 0xa5b79a, 0x48512f),
    row("Taiga", 0x86a78c, 0x283a22),
    row("Steppe", 0xd4d0a4, 0x8c8054),
    row("Prairie", 0xbfc998, 0x66693a),
    row("Temperate forest", 0x97b884, 0x364d25),
    row("Temperate rainforest", 0x78a684, 0x223e20),
    row("Shrubland", 0xc9c694, 0x726b40),
    row("Hot desert", 0xe9d8b6, 0xc2a67e),
    row("Semi-desert", 0xe0d0a0, 0x9f8962),
    row("Savanna", 0xc8c996, 0x6f683e),
    row("Subtropical forest", 0x98b986, 0x344e22),
    row("Seasonal forest", 0xa3bd86, 0x3e5028),
    row("Rainforest", 0x7fab7e, 0x243d1e),
    row("Lava field", 0x8b7b72, 0x342c27),
    row("Ash field", 0xb2a899, 0x5f554a),
    row("Chemosynthetic mat", 0xcda06e, 0x8c5c2c),
    row("Salt pan", 0xf2ece4, 0xdfd8ca),
    row("Ultraviolet crust", 0xb99d8e, 0x62473a),
    row("Dune sea", 0xf0dcb2, 0xd0b384),
    row("Ice shelf", 0xdceaf2, 0xcbd7e1),
};

Biome climate_biome(float temperature_k, float moisture) {
    const WhittakerRow& band =
        *std::find_if(whittaker.begin(), whittaker.end() - 1,
                      [&](const WhittakerRow& row) { return temperature_k < row.below_k; });
    return band.biomes[to_size(std::upper_bound(band.limits.begin(), band.limits.end(), moisture) -
                               band.limits.begin())];
}

Ecology::Ecology(const Planet& planet) : has_sea(planet.has_sea) {
    if (!planet.body) return;
    const Body& body = *planet.body;
    freezing_k = terrella::freezing_k(body);
    // Plants crowd mats out wherever the air lets them grow.
    const bool is_oxygenated =
        body.atmosphere == Atmosphere::breathable || body.atmosphere == Atmosphere::dense;
    mat_volcanism = body.atmosphere == Atmosphere::toxic ? 0.1F : is_oxygenated ? 0.6F : 0.36F;

    has_life = body.is_weathered() && body.weathered().has_life;
    if (!has_life) {
        mat_volcanism = 2;
        return;
    }

    // Relative to Earth's ground. Ultraviolet grows steeply with the star's temperature, and ozone stops
    // most.
    const double shield = std::max(body.pressure_atm, 0.01) * (is_oxygenated ? 1 : 0.3);
    const double dose = body.insolation() * std::pow(body.star_temperature_k / 5772, 4) / shield;
    crust_height_m = to_float(std::max(7000 - 1700 * std::log(dose), 2200.0));
}

void classify(const Surface& surface, const Ecology& ecology, std::span<float> biomes) {
    for (std::size_t i = 0; i < biomes.size(); ++i) {
        biomes[i] =
            to_float(climate_biome(surface.temperature_k[i], ecology.has_life ? surface.moisture[i] : 0));
    }
    HWY_DYNAMIC_DISPATCH(overlay_biomes)(surface, ecology, biomes);
}

}  // namespace terrella
#endif
