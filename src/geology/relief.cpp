#include "geology/relief.h"

#include "geology/hotspots.h"
#include "geology/structure.h"
#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

constexpr float earth_peak_km = 8.8F;

/// How this body's relief differs from Earth's.
struct Scales {
    explicit Scales(const Body& body)
        : uplands(std::min(std::sqrt(to_float(body.max_elevation_km) / earth_peak_km), 1.3F)),
          mountains(to_float(body.max_elevation_km) / earth_peak_km * mix(1.0F, kind_of(body.tectonics).activity, 0.6F)),
          activity(kind_of(body.tectonics).activity),
          // Without the weight of an ocean, and with winds to fill them, basins are shallow.
          depths(mix(1.0F, 0.25F, smoothstep(0.55F, 0.93F, to_float(body.land_fraction)))) {}

    float uplands, mountains, activity, depths;
};

/// Noise at one cell, each with mean 0 and a deviation near 0.35.
struct Texture {
    float swell, upland, ridges, hills, shelf, knolls;
};

struct Ground {
    float height_m = 0;
    float roughness_m = 0;
};

/// `inland` is crust in excess of the coast's.
Ground continent(float inland, const Landforms& land, const Texture& noise, const Scales& scales) {
    const float ashore = smoothstep(-0.1F, 0.1F, inland);
    const float interior = smoothstep(0, 0.3F, inland);
    const float tableland = smoothstep(0.16F, 0.3F, noise.upland + 0.12F * noise.hills) * smoothstep(0, 0.1F, inland);
    const float hilly = smoothstep(-0.1F, 0.55F, noise.upland + 0.6F * noise.shelf);

    const float rise_m = inland > 0 ? 520 * inland / (inland + 0.42F) : 1100 * inland;
    const float plains_m = interior * 330 * noise.swell + tableland * (520 + 650 * noise.swell);
    const float hills_m = (22 + 330 * hilly) * smoothstep(-0.14F, 0.1F, inland);
    const float range_m = ashore * land.range_m * scales.mountains;
    const float plateau_m = smoothstep(-0.02F, 0.16F, inland) * land.plateau_m * scales.mountains;

    const float lowland_m = rise_m + scales.uplands * (plains_m + hills_m * (noise.hills + 0.5F * interior)) + plateau_m;
    // Basins far inland fill with sediment before they sink below the sea.
    const float floor_m = 0.25F * rise_m - 400 * (1 - interior);
    return {std::max(lowland_m, floor_m) + range_m * (0.8F + 0.62F * noise.ridges) +
                std::min(range_m, 700.0F) * noise.hills * (1 - interior),
            0.5F * hills_m + 0.2F * range_m + 0.03F * std::abs(plateau_m)};
}

Ground ocean_floor(const Landforms& land, const Texture& noise, const Scales& scales) {
    const float young = smoothstep(200, 2000, land.sea_floor_m);
    const float roughness_m = 45 + 210 * young + 120 * smoothstep(0, 0.6F, noise.shelf);
    const float plateau_m = 1300 * smoothstep(0.42F, 0.7F, noise.upland + 0.15F * noise.hills);
    const float floor_m = -4750 + land.sea_floor_m * std::min(scales.activity + 0.3F, 1.0F) + 750 * noise.swell +
                          plateau_m + 0.5F * land.range_m + 1.2F * roughness_m * noise.hills;

    // An arc is a ridge just under the sea, on which volcanoes stand.
    const float arc = saturate(land.island_arc * (0.6F + 0.5F * scales.activity));
    const float arc_m = -520 + 1350 * noise.knolls + 700 * noise.hills;
    return {mix(std::min(floor_m, -900.0F), arc_m, arc) * scales.depths, (roughness_m + 260 * arc) * scales.depths};
}

/// A shelf, a steep slope and a gentle rise join the two levels.
Ground join(float inland, const Landforms& land, const Texture& noise, const Scales& scales) {
    const float shelf_width = 0.018F + 0.125F * smoothstep(-0.35F, 0.6F, noise.shelf);
    const float past_shelf = -inland - shelf_width + 0.012F * noise.knolls;
    Ground high = continent(inland, land, noise, scales);
    if (past_shelf <= 0) return high;
    const Ground low = ocean_floor(land, noise, scales);
    const float descent = 0.68F * smoothstep(0, 0.11F, past_shelf) + 0.32F * smoothstep(0, 0.34F, past_shelf);
    high.height_m = std::max(high.height_m, -200 - 1500 * past_shelf * scales.depths);
    return {mix(high.height_m, low.height_m, descent),
            mix(high.roughness_m, low.roughness_m, descent) + 420 * descent * (1 - descent) * scales.depths};
}

}  // namespace

Relief raise_relief(const Grid& grid, const Body& body, Key key) {
    Structure structure = build_structure(grid, key["structure"], to_float(body.land_fraction));
    const Field crust = make_field(grid, [&](std::size_t cell) { return structure.landforms[cell].crust; });
    // A world with no sea still has lowlands, and one with no land still has banks.
    const float coast = level_exceeded_by(crust, std::clamp(body.land_fraction - 0.002, 0.005, 0.97));
    const Scales scales(body);

    Relief relief{Field(grid.size()), Field(grid.size()), Field(grid.size()), Field(grid.size()),
                  std::move(structure.plate)};
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const auto swell = Noise{key["swell"], 2.6F, 3}.at(centres);
        const auto upland = Noise{key["upland"], 2.3F, 4, 0.52F}.at(centres);
        const auto ridges = Noise{key["ridges"], 14, 3, 0.62F, true}.at(centres);
        const auto hills = Noise{key["hills"], 11, 4, 0.66F}.at(centres);
        const auto shelf = Noise{key["shelf"], 2.8F, 2}.at(centres);
        const auto knolls = Noise{key["knolls"], 34}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const Landforms& land = structure.landforms[cell];
            const Texture noise{swell[i], upland[i], ridges[i], hills[i], shelf[i], knolls[i]};
            const Ground ground = join(crust[cell] - coast, land, noise, scales);
            relief.height_m[cell] = ground.height_m;
            relief.roughness_m[cell] = ground.roughness_m;
            relief.subsidence_m[cell] = 420 * smoothstep(0.3F, 0.8F, land.rift + 0.35F * noise.knolls) * land.rift +
                                        260 * smoothstep(0.62F, 0.95F, -noise.swell - 0.42F * noise.hills);
            relief.volcanism[cell] = saturate(land.volcanism * scales.activity * (0.6F + noise.knolls + noise.hills));
        }
    });
    add_hotspots(grid, key["hotspots"], scales.activity, scales.uplands, relief);
    return relief;
}

}  // namespace terrella
