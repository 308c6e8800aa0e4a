#pragma once

#include <vector>

#include "base/numbers.h"
#include "climate/biomes.h"
#include "render/paintbox.h"

namespace terrella {

/// The colours of one planet, as tables that kernels can look up.
struct Palette {
    /// Each table has this many steps along each of its axes.
    static constexpr std::size_t steps = 256;
    static constexpr float coldest_k = 245;
    static constexpr float hottest_k = 325;

    Palette(const Terrain& terrain, bool wants_true_color);

    [[nodiscard]] Color of(Biome biome) const { return biomes[static_cast<std::size_t>(biome)]; }
    [[nodiscard]] Color of_height(float height_m) const;

    /// Spreads the sea's tints over the depths down to `depth_m`, and leaves the lakes' as they are.
    void spread_depths(float depth_m);

    [[nodiscard]] bool glows() const { return paints && !paints->glow.empty(); }

    bool is_true_color;
    /// Without one, land is tinted by its height alone.
    bool has_climate;
    /// For a painted world, which needs nothing below.
    std::optional<Paintbox> paints;
    Ecology ecology;
    float lowest_land_m;
    float highest_m;
    float deepest_m;
    /// Scales the depth of sea whose colour a lake takes.
    float lake_scale = 1;
    /// The least depth of sea whose true colour a lake or river takes.
    float shallowest_lake_m = 5;

    std::array<Color, biome_count> biomes;
    /// Bare rock, and the paler and darker ground between which soils vary.
    Color rock, pale_soil, dark_soil;
    /// Cliffs and beaches, which show only from close by.
    Color crag, sand;
    /// How strongly the soil varies between them.
    float contrast = 1;
    /// What wells up in the cracks of the ice.
    Color crack;
    /// How strongly that stains the ice between them.
    float ice_stain;

    /// Biomes blended: a row for each temperature, and a column for each moisture.
    std::vector<Pixel> by_climate;
    /// By the square root of the share of the greatest height or depth.
    std::vector<Pixel> by_height, by_depth;
};

/// `Terrain::surface`, or for a terrain that has only heights, a surface with nothing on it.
void sample_surface(const Terrain& terrain, const Directions& directions, double spacing_m, Surface& surface);

/// How many times steeper to draw slopes, which flatten as samples grow further apart.
float relief_exaggeration(const Planet& planet, double spacing_m);

/// The same for a window: as for the whole planet at a map's spacing, and falling to 1 at about 100 m.
float window_exaggeration(const Planet& planet, double spacing_m);

/// Beaches lie below this, and are too narrow to draw from afar.
inline constexpr float highest_beach_m = 6;
constexpr float beach_share(float spacing_m) {
    return smoothstep(120, 40, spacing_m);
}

/// How much of the ground's finest colouring shows: all of it at 50 m, and none beyond 800 m.
inline float closeness(float spacing_m) {
    return smoothstep(std::sqrt(800.0F), std::sqrt(50.0F), std::sqrt(spacing_m));
}

}  // namespace terrella
