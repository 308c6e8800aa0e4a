#include "world/simulate.h"

#include <numeric>

#include "base/memory_limit.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "body/derive.h"
#include "body/steering.h"
#include "climate/climate.h"
#include "climate/ice.h"
#include "climate/temperature.h"
#include "geology/craters.h"
#include "geology/hypsometry.h"
#include "geology/relief.h"
#include "geology/sketched_structure.h"
#include "water/erosion.h"
#include "water/sea.h"
#include "world/given_relief.h"
#include "world/lowlands.h"
#include "world/steered_levels.h"
#include "world/watering.h"

namespace terrella {
namespace {

/// Rivers cut down to the sea of the ice ages, and today's sea drowns their mouths.
constexpr float low_stand_m = -22;

/// Puts 0 m at the sea's level, or at the mean radius where there is no sea, and the peaks at their height.
void set_levels(const Grid& grid, WorldGrids& world) {
    if (world.body.has_sea()) set_sea_level(grid, world.body.land_fraction, world.height_m);
    fit_heights(grid, world.body, world.height_m, world.roughness_m);
    if (world.body.has_sea()) return;
    const double sum_m = std::accumulate(world.height_m.begin(), world.height_m.end(), 0.0);
    for (float& value : world.height_m) value -= to_float(sum_m / to_double(grid.size()));
}

void warn_of_impossible_seas(const Body& body, const Warn& warn) {
    if (!body.has_sea() || body.is_ice_shell() || body.is_giant()) return;
    if (!body.is_weathered())
        return warn("a world of its class has no seas; make it arid or oceanic to have them");
    if (body.hydrosphere == Hydrosphere::none) {
        warn("it has seas but no hydrosphere; set land_fraction to 1, or give it water");
    }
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

WorldGrids blank_world(const Body& body, int nside, const Warn& warn) {
    constexpr std::uintmax_t bytes_per_cell = 250;
    if (body.is_weathered()) {
        require_memory(12 * square(to_size(nside)) * bytes_per_cell, "simulating " + body.id,
                       "use a smaller --nside");
    }
    warn_of_impossible_seas(body, warn);
    warn_of_idle_steering(body, warn);
    if (!body.is_weathered()) mean_temperature_k(body, warn);
    WorldGrids world;
    world.body = body;
    world.nside = nside;
    return world;
}

/// For these heights, which need not be the world's yet.
void add_climate(const Grid& grid, const Field& height_m, const Field& volcanism, const Warn& warn,
                 WorldGrids& world) {
    Climate climate =
        settle_climate(grid, world.body, height_m, volcanism, world.body.world_key()["climate"], warn);
    world.sea_level_temperature_k = std::move(climate.sea_level_temperature_k);
    world.moisture = std::move(climate.moisture);
    world.ice = std::move(climate.ice);
    world.rain_gain = std::move(climate.rain_gain);
    world.seasons = std::move(climate.seasons);
}

/// All that happens to the ground once it is raised.
void weather_relief(const Grid& grid, Relief relief, const Warn& warn, const Progress& progress,
                    WorldGrids& world) {
    auto finish_stage = [&, done = std::size_t{0}]() mutable {
        if (progress) progress(++done, 4);
    };
    const Body& body = world.body;
    const Key key = body.world_key();
    finish_stage();

    // Climate needs only the broad relief, so it can settle while rivers cut the fine.
    const float erosion = kind_of(body.planet_class).erosion * body.weathered().erosion *
                          kind_of(body.tectonics).erosion * to_float(body.erosion_scale) *
                          smoothstep(-0.02F, 0.05F, to_float(body.pressure_atm));
    run_together([&] { add_climate(grid, relief.height_m, relief.volcanism, warn, world); },
                 [&] { world.height_m = erode(grid, relief.height_m, low_stand_m, erosion, key["water"]); });
    world.roughness_m = std::move(relief.roughness_m);
    world.volcanism = std::move(relief.volcanism);
    world.plate = std::move(relief.plate);
    world.plate_edge = std::move(relief.plate_edge);
    finish_stage();

    const bool is_frozen = body.planet_class == PlanetClass::frozen;
    sink_hollows(grid, relief.subsidence_m, key["hollows"], world);
    lay_ice_caps(grid, world.ice, is_frozen ? 350 : 1500, world.height_m, world.roughness_m);
    add_craters(grid, body, key["craters"], world.height_m);
    world.substrate = gather_sand(grid, world, key["sand"]);

    set_levels(grid, world);
    if (steer_levels(grid, world)) {
        // The first climate has given its warnings.
        add_climate(
            grid, world.height_m, world.volcanism, [](const std::string&) {}, world);
        world.substrate = gather_sand(grid, world, key["sand"]);
    }
    finish_stage();

    add_water(grid, key["water"], world);
    finish_stage();
}

}  // namespace

WorldGrids simulate(const Body& body, int nside, const Warn& warn, const Progress& progress) {
    WorldGrids world = blank_world(body, nside, warn);
    if (!body.is_weathered()) return world;
    const Grid& grid = Grid::of(nside);
    weather_relief(grid, raise_relief(grid, body, body.world_key()["relief"], warn), warn, progress, world);
    return world;
}

WorldGrids simulate_from(const SketchShares& sketch, const Body& body, int nside, const Warn& warn,
                         const Progress& progress) {
    WorldGrids world = blank_world(body, nside, warn);
    const Grid& grid = Grid::of(nside);
    const Grid& coarse = structure_grid(grid);
    const CrustSketch crust{field_of(sketch.land, coarse), field_of(sketch.mountains, coarse)};
    weather_relief(grid, raise_relief(grid, body, crust, body.world_key()["relief"]), warn, progress, world);
    return world;
}

WorldGrids simulate_on(HeightRaster ground, const Body& body, int nside, const Warn& warn,
                       const Progress& progress) {
    WorldGrids world = blank_world(body, nside, warn);
    world.given = std::make_shared<const HeightRaster>(std::move(ground));
    if (!body.is_weathered()) return world;

    const Grid& grid = Grid::of(nside);
    const GivenRelief relief = survey_given_ground(grid, world);
    world.height_m = relief.height_m;
    world.roughness_m = relief.roughness_m;
    world.volcanism.resize(grid.size());
    world.plate.resize(grid.size());
    if (progress) progress(1, 3);

    add_climate(grid, world.height_m, world.volcanism, warn, world);
    world.substrate = gather_sand(grid, world, body.world_key()["sand"]);
    if (progress) progress(2, 3);

    add_water_to_given(grid, relief, body.world_key()["water"], world);
    if (progress) progress(3, 3);
    return world;
}

}  // namespace terrella
