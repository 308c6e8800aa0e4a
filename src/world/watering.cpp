#include "world/watering.h"

#include <utility>

#include "base/numbers.h"
#include "climate/moisture.h"
#include "climate/temperature.h"
#include "sphere/fields.h"
#include "water/lakes.h"
#include "world/catchments.h"

namespace terrella {
namespace {

constexpr double seconds_a_year = 365 * 86400;

/// The signed depth of land that is nowhere near a lake.
constexpr float far_from_lakes_m = -45;

WaterBudget budget_of(const Grid& grid, const WorldGrids& world) {
    const float m3_s_per_mm =
        to_float(square(grid.cell_size * world.body.radius_m()) / 1000 / seconds_a_year);
    const float lapse = lapse_k_per_m(world.body);
    WaterBudget budget{Field(grid.size()), Field(grid.size())};
    parallel_each(grid.size(), [&](std::size_t cell) {
        if (world.height_m[cell] <= 0 && world.body.has_sea()) return;
        const float kelvin = world.sea_level_temperature_k[cell] - lapse * world.height_m[cell];
        const float unfrozen = smoothstep(1, -2, world.ice[cell]);
        budget.runoff_m3_s[cell] = m3_s_per_mm * unfrozen * runoff_mm(world.moisture[cell], kelvin);
        budget.evaporation_m3_s[cell] =
            m3_s_per_mm * evaporation_mm(kelvin) * std::max(1.6F - 3.1F * world.moisture[cell], 0.0F);
    });
    return budget;
}

float lake_depth_m(const Grid& grid, const Waters& waters, const Field& bed_m, std::size_t cell) {
    if (waters.wet[cell] == Wet::lake) return std::clamp(waters.level_m[cell] - bed_m[cell], 18.0F, 60.0F);
    for (const Cell neighbour : grid.neighbours[cell]) {
        if (waters.wet[neighbour] != Wet::lake || waters.wet[cell] == Wet::sea) continue;
        const float depth_m = waters.level_m[neighbour] - bed_m[cell];
        return std::clamp(depth_m - 20, far_from_lakes_m, 0.0F);
    }
    return far_from_lakes_m;
}

/// Blurred a little, so that a pan's edge does not follow the cells.
float salt_share(const Grid& grid, const Waters& waters, std::size_t cell) {
    if (waters.wet[cell] == Wet::sea) return 0;
    float share = waters.wet[cell] == Wet::salt_pan ? 0.7F : 0;
    for (const Cell neighbour : grid.neighbours[cell]) {
        share += waters.wet[neighbour] == Wet::salt_pan ? 0.075F : 0;
    }
    return saturate(share);
}

/// The soil is damper wherever water from higher ground gathers, and a river greens even a desert. Pale silt
/// marks where rivers once ran.
void water_valleys(const Grid& grid, const Waters& waters, float least_river_m3_s, WorldGrids& world) {
    const float half_full_km2 = 0.0006F * to_float(square(world.body.radius_km));
    const Field gathered = make_field(grid, [&](std::size_t cell) {
        return world.drained_km2[cell] / (world.drained_km2[cell] + half_full_km2);
    });
    const Field river = make_field(grid, [&](std::size_t cell) {
        return waters.wet[cell] == Wet::sea
                   ? 0
                   : smoothstep(0, 8 * least_river_m3_s, waters.discharge_m3_s[cell]);
    });
    const float river_beds = world.body.weathered().river_beds;
    parallel_each(grid.size(), [&](std::size_t cell) {
        if (waters.wet[cell] == Wet::sea) return;
        const RoundMean round(grid, cell);
        const float valley = mix(round.of(gathered), gathered[cell], 0.25F);
        float& moisture = world.moisture[cell];
        const float wet = moisture;
        moisture +=
            0.62F * wet * (1 - wet) * (valley - 0.17F) + std::max(0.45F - wet, 0.0F) * round.of(river);
        if (river_beds > 0) world.substrate[cell] = -0.33F - 0.34F * river_beds * valley;
    });
}

/// Keeps added hills from damming a river, standing in a lake or flooding a plain.
float tamed_roughness_m(const Grid& grid, const Waters& waters, const WorldGrids& world, bool is_river,
                        std::size_t cell) {
    if (waters.wet[cell] == Wet::sea ? is_river : waters.wet[cell] != Wet::land) return 0;
    const float roughness_m = world.roughness_m[cell] * (is_river ? 0.9F : 1);
    if (!world.body.has_sea() || roughness_m < -0.5F * waters.level_m[cell]) return roughness_m;
    // On a coast, hills may make bays and islets as bold as the coast is steep.
    float room_m = 0.36F * std::abs(waters.level_m[cell]);
    for (const Cell other : grid.neighbours[cell]) {
        if ((waters.wet[other] == Wet::sea) == (waters.wet[cell] == Wet::sea)) continue;
        room_m = std::max(room_m, 0.6F * std::abs(waters.level_m[other] - waters.level_m[cell]));
    }
    return std::min(roughness_m, room_m);
}

void mark_ground(const Grid& grid, const Waters& waters, float least_river_m3_s, WorldGrids& world) {
    const Field bed_m = std::exchange(world.height_m, waters.level_m);
    world.lake_depth_m.resize(grid.size());
    world.drained_km2 = waters.drainage.accumulate(
        Field(grid.size(), to_float(square(grid.cell_size * world.body.radius_km))));
    water_valleys(grid, waters, least_river_m3_s, world);
    parallel_each(grid.size(), [&](std::size_t cell) {
        const bool is_river = waters.discharge_m3_s[cell] >= least_river_m3_s;
        // A river's silt keeps the sea shallow at its mouth.
        if (is_river && waters.wet[cell] == Wet::sea) world.height_m[cell] = std::max(bed_m[cell], -90.0F);
        world.lake_depth_m[cell] = lake_depth_m(grid, waters, bed_m, cell);
        world.roughness_m[cell] = tamed_roughness_m(grid, waters, world, is_river, cell);
        if (world.ice[cell] < 3 && world.moisture[cell] > 0) {
            // It takes some rain to gather salt.
            const float salt =
                salt_share(grid, waters, cell) * smoothstep(0.01F, 0.06F, world.moisture[cell]);
            world.substrate[cell] = world.substrate[cell] * saturate(1 - 3 * salt) - salt;
        }
    });
}

}  // namespace

void add_water(const Grid& grid, Key key, WorldGrids& world) {
    // With no sea, water ends in the lowest basins.
    const bool has_sea = world.body.has_sea();
    const float sea_level_m = has_sea ? 0 : level_exceeded_by(world.height_m, 0.998);
    const WaterBudget budget = budget_of(grid, world);
    std::vector<std::uint8_t> is_sea(grid.size());
    parallel_each(grid.size(),
                  [&](std::size_t cell) { is_sea[cell] = world.height_m[cell] <= sea_level_m ? 1 : 0; });
    Waters waters = fill_lakes(grid, world.height_m, is_sea, budget, key);
    if (!has_sea) std::replace(waters.wet.begin(), waters.wet.end(), Wet::sea, Wet::salt_pan);

    double runoff_m3_s = 0;
    for (const Cell cell : waters.drainage.order) runoff_m3_s += budget.runoff_m3_s[cell];
    const float least_m3_s = least_river_m3_s(
        world.body,
        runoff_m3_s /
            (to_double(waters.drainage.order.size()) * square(grid.cell_size * world.body.radius_km) + 1e-9));

    run_together(
        [&] {
            mark_ground(grid, waters, least_m3_s, world);
            cut_valleys(grid, waters, world);
        },
        [&] { world.basin = number_basins(grid, waters); });
}

}  // namespace terrella
