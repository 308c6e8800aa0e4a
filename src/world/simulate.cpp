#include "world/simulate.h"

#include <numeric>

#include "base/numbers.h"
#include "body/derive.h"
#include "climate/climate.h"
#include "climate/ice.h"
#include "climate/temperature.h"
#include "geology/craters.h"

#include "geology/hypsometry.h"
#include "geology/relief.h"
#include "noise/noise.h"
#include "sphere/fields.h"
#include "water/erosion.h"
#include "water/sea.h"
#include "world/watering.h"

namespace terrella {
namespace {

/// Rivers cut down to the sea of the ice ages, and today's sea drowns their mouths.
constexpr float low_stand_m = -22;

/// `Grid::for_each_patch`, leaving out those that are all sea.
void for_each_land_patch(const Grid& grid, const WorldGrids& world,
                         const std::function<void(std::size_t, const Points&)>& work) {
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const float* heights_m = &world.height_m[first];
        const auto is_ashore = [&](float height_m) { return height_m > -100 || !world.body.has_sea(); };
        if (std::any_of(heights_m, heights_m + centres.size(), is_ashore)) work(first, centres);
    });
}

/// Sinks the hollows that hold lakes: rifts, sags, and ground scoured by ice that has since gone.
void sink_hollows(const Grid& grid, const Field& subsidence_m, Key key, WorldGrids& world) {
    for_each_land_patch(grid, world, [&](std::size_t first, const Points& centres) {
        const auto scour = Noise{key, 19, 3, 0.62F}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const float glaciated =
                bump((world.ice[cell] + 13) / 12) * smoothstep(0.3F, 0.5F, world.moisture[cell]);
            const float depth_m = subsidence_m[cell] + 190 * smoothstep(0.4F, 0.9F, scour[i] * glaciated);
            world.height_m[cell] -= std::max(std::min(0.85F * world.height_m[cell], depth_m), 0.0F);
        }
    });
}

/// Sand gathers on dry, smooth, low ground, where the wind leaves it.
Field gather_sand(const Grid& grid, const WorldGrids& world, Key key) {
    const float wind = smoothstep(0, 0.005F, to_float(world.body.pressure_atm));
    const Field broad_m = blurred(grid, world.height_m, 16);
    Field sand(grid.size());
    for_each_land_patch(grid, world, [&](std::size_t first, const Points& centres) {
        const auto supply = Noise{key, 4, 4, 0.55F}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const float standing = (world.height_m[cell] - std::max(broad_m[cell], 200.0F)) / 900;
            sand[cell] = wind * smoothstep(0.13F, 0.07F, world.moisture[cell]) *
                         smoothstep(265, 285, world.sea_level_temperature_k[cell]) *
                         saturate(0.45F + 1.5F * supply[i] - standing - world.roughness_m[cell] / 150);
        }
    });
    return sand;
}

/// 0 m is the sea's level, or the mean radius where there is no sea.
void set_datum(const Grid& grid, const Body& body, Field& height_m) {
    if (body.has_sea()) return set_sea_level(grid, body.land_fraction, height_m);
    const auto mean_m =
        to_float(std::accumulate(height_m.begin(), height_m.end(), 0.0) / to_double(grid.size()));
    for (float& value : height_m) value -= mean_m;
}

void warn_of_impossible_seas(const Body& body, const Warn& warn) {
    if (!body.has_sea()) return;
    if (body.hydrosphere == Hydrosphere::none)
        warn("it has seas but no hydrosphere; set land_fraction to 1, or give it water");
    if (body.polar_ice_lat_deg == 0) return;
    constexpr double triple_point_atm = 0.006;
    const bool is_frozen = body.planet_class == PlanetClass::frozen;
    if (!is_frozen && body.pressure_atm < triple_point_atm && body.land_fraction < 0.98) {
        warn("its seas are drawn open, but would boil away under so little air; give it an atmosphere");
    }
    if (is_frozen && freezing_k(body) == 0 && physical_temperature_k(body) < 220) {
        warn("its seas are drawn open up to polar_ice_lat, but would freeze; leave polar_ice_lat out");
    }
}

}  // namespace

WorldGrids simulate(const Body& body, int nside, const Warn& warn, const Progress& progress) {
    auto finish_stage = [&, done = std::size_t{0}]() mutable {
        if (progress) progress(++done, 4);
    };
    warn_of_impossible_seas(body, warn);
    const Grid& grid = Grid::of(nside);
    const Key key(static_cast<std::uint64_t>(body.seed));
    WorldGrids world;
    world.body = body;
    world.nside = nside;

    Relief relief = raise_relief(grid, body, key["relief"]);
    finish_stage();

    // Climate needs only the broad relief, so it can settle while rivers cut the fine.
    Climate climate;
    const float erosion = kind_of(body.planet_class).erosion * kind_of(body.tectonics).erosion *
                          smoothstep(-0.02F, 0.05F, to_float(body.pressure_atm));
    run_together([&] { world.height_m = erode(grid, relief.height_m, low_stand_m, erosion, key["water"]); },
                 [&] {
                     climate =
                         settle_climate(grid, body, relief.height_m, relief.volcanism, key["climate"], warn);
                 });
    world.roughness_m = std::move(relief.roughness_m);
    world.volcanism = std::move(relief.volcanism);
    world.plate = std::move(relief.plate);
    world.sea_level_temperature_k = std::move(climate.sea_level_temperature_k);
    world.moisture = std::move(climate.moisture);
    world.ice = std::move(climate.ice);
    finish_stage();

    const bool is_frozen = body.planet_class == PlanetClass::frozen;
    sink_hollows(grid, relief.subsidence_m, key["hollows"], world);
    lay_ice_caps(grid, world.ice, is_frozen ? 350 : 1500, world.height_m, world.roughness_m);
    add_craters(grid, body, key["craters"], world.height_m);
    world.substrate = gather_sand(grid, world, key["sand"]);

    set_datum(grid, body, world.height_m);
    fit_heights(grid, body, world.height_m, world.roughness_m);
    finish_stage();

    add_water(grid, key["water"], world);
    restore_mean_temperature(body, world.height_m, world.sea_level_temperature_k);
    finish_stage();
    return world;
}

}  // namespace terrella
