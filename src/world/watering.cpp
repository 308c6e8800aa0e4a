#include "world/watering.h"

#include <utility>

#include "base/numbers.h"
#include "climate/moisture.h"
#include "climate/temperature.h"
#include "sphere/fields.h"
#include "water/river_lines.h"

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
        // However cold the year, its warmest days give a little meltwater.
        const float kelvin =
            std::max(world.sea_level_temperature_k[cell] - lapse * world.height_m[cell], 262.0F);
        const float unfrozen = smoothstep(1, -2, world.ice[cell]);
        budget.runoff_m3_s[cell] = m3_s_per_mm * unfrozen * runoff_mm(world.moisture[cell], kelvin);
        budget.evaporation_m3_s[cell] =
            m3_s_per_mm * evaporation_mm(kelvin) * saturate(1.05F - 2 * world.moisture[cell]);
    });
    return budget;
}

/// On a dry world, streams that would not be worth drawing on Earth are all there is.
float least_river_m3_s(const Grid& grid, const WorldGrids& world, const Waters& waters,
                       const WaterBudget& budget) {
    double runoff_m3_s = 0;
    for (const Cell cell : waters.drainage.order) runoff_m3_s += budget.runoff_m3_s[cell];
    const double land_area = to_double(waters.drainage.order.size()) * square(grid.cell_size);
    const double earthly_m3_s = 210 * square(world.body.radius_km / 6371);
    // Fewer major rivers go with fewer small ones.
    const double sparseness = square(std::clamp(12 / (to_double(world.body.max_rivers) + 1e-3), 1.0, 3.6));
    const double typical_m3_s = 0.0045 * runoff_m3_s / std::max(land_area, 1e-6);
    return to_float(std::max(std::min(earthly_m3_s, typical_m3_s) * sparseness, 1e-6));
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
    float share = waters.wet[cell] == Wet::salt_pan ? 0.35F : 0;
    for (const Cell neighbour : grid.neighbours[cell])
        share += waters.wet[neighbour] == Wet::salt_pan ? 0.1F : 0;
    return saturate(share);
}

/// Keeps added hills from damming a river, standing in a lake or flooding a plain.
float tamed_roughness_m(const Grid& grid, const Waters& waters, float least_river_m3_s, float roughness_m,
                        std::size_t cell) {
    const bool is_river = waters.discharge_m3_s[cell] >= least_river_m3_s;
    if (waters.wet[cell] == Wet::sea) return is_river ? 0 : roughness_m;
    if (waters.wet[cell] != Wet::land) return 0;
    const auto& ring = grid.neighbours[cell];
    const bool is_coast =
        std::any_of(ring.begin(), ring.end(), [&](Cell other) { return waters.wet[other] == Wet::sea; });
    const float room_m = is_coast ? HUGE_VALF : 0.55F * std::abs(waters.level_m[cell]);
    return std::min(roughness_m * (is_river ? 0.45F : 1), room_m);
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

    const float least_m3_s = least_river_m3_s(grid, world, waters, budget);
    const Field bed_m = std::exchange(world.height_m, waters.level_m);
    world.lake_depth_m.resize(grid.size());
    run_together(
        [&] {
            world.rivers =
                trace_rivers(grid, waters, least_m3_s, to_size(world.body.max_rivers), key["lines"]);
            world.basin = number_basins(grid, waters);
        },
        [&] {
            parallel_each(grid.size(), [&](std::size_t cell) {
                world.lake_depth_m[cell] = lake_depth_m(grid, waters, bed_m, cell);
                const bool is_frozen_lake =
                    world.lake_depth_m[cell] > far_from_lakes_m && world.sea_level_temperature_k[cell] < 255;
                if (is_frozen_lake)
                    world.ice[cell] = std::max(world.ice[cell], 0.2F * world.lake_depth_m[cell] + 4);
                world.roughness_m[cell] =
                    tamed_roughness_m(grid, waters, least_m3_s, world.roughness_m[cell], cell);
                if (world.ice[cell] < 0 && world.moisture[cell] > 0) {
                    world.substrate[cell] = mix(world.substrate[cell], -1.0F, salt_share(grid, waters, cell));
                }
            });
        });
}

}  // namespace terrella
