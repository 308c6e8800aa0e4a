#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "image/color.h"
#include "terrain/terrain.h"

namespace terrella {

/// The numbers are stored in files, and never change.
enum class Biome : std::uint8_t {
    deep_sea,
    middle_sea,
    shallow_sea,
    ice_cap,
    polar_desert,
    tundra,
    cold_desert,
    boreal_woodland,
    taiga,
    steppe,
    prairie,
    temperate_forest,
    temperate_rainforest,
    shrubland,
    hot_desert,
    semi_desert,
    savanna,
    subtropical_forest,
    seasonal_forest,
    rainforest,
    lava_field,
    ash_field,
    chemosynthetic_mat,
    salt_pan,
    ultraviolet_crust,
    dune_sea,
    ice_shelf
};

struct BiomeKind {
    std::string_view name;
    Color map_color;
    /// As seen from orbit.
    Color true_color;
};

inline constexpr std::size_t biome_count = 27;

/// In the order of `Biome`.
extern const std::array<BiomeKind, biome_count> biome_kinds;

inline const BiomeKind& kind_of(Biome biome) {
    return biome_kinds[static_cast<std::size_t>(biome)];
}

/// The Whittaker table: what grows on ordinary ground.
Biome climate_biome(float temperature_k, float moisture);

/// What a body's air and star do to its ground.
struct Ecology {
    explicit Ecology(const Planet& planet);

    bool has_sea = false;
    /// Without it, all ground is one desert or another.
    bool has_life = true;
    /// Of seas and lakes.
    float freezing_k = 0;
    /// Mats live on volcanic chemistry wherever volcanism exceeds this.
    float mat_volcanism = 1;
    /// Ultraviolet light leaves only a pigmented crust above this.
    float crust_height_m = 1e6F;
};

/// The number of each place's `Biome`.
void classify(const Surface& surface, const Ecology& ecology, std::span<float> biomes);

}  // namespace terrella
