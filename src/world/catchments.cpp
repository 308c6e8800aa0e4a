#include "world/catchments.h"

#include "body/units.h"
#include "climate/moisture.h"
#include "climate/temperature.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

constexpr float gentlest_river = 1.5e-5F;
constexpr float steepest_between_streams = 0.03F;

/// Ice has lain on high ground wherever the snow line is not far off.
float glaciation_of(const WorldGrids& world, std::size_t cell) {
    return smoothstep(-19, -9, world.ice[cell]) * smoothstep(0.25F, 0.45F, world.moisture[cell]) *
           smoothstep(45, 130, world.roughness_m[cell]);
}

bool holds_back_a_lake(const Grid& grid, const Waters& waters, Cell cell) {
    return std::ranges::any_of(grid.neighbours[cell],
                               [&](Cell other) { return waters.wet[other] == Wet::lake; });
}

/// Under the sea, valleys go on down the steepest slope.
Cell lowest_neighbour(const Grid& grid, const Field& height_m, Cell cell) {
    Cell lowest = cell;
    float steepest = 0;
    for (const Cell other : grid.neighbours[cell]) {
        const float drop_m = height_m[cell] - height_m[other];
        if (drop_m <= 0) continue;
        const Vec3f step = grid.centres[other] - grid.centres[cell];
        if (const float steepness = square(drop_m) / dot(step, step); steepness > steepest) {
            steepest = steepness;
            lowest = other;
        }
    }
    return lowest;
}

/// The sea beside a coast is no deeper than lets the shore lie about half way to it.
float sea_bed_m(const Grid& grid, const Waters& waters, const WorldGrids& world, Cell cell) {
    float shore_m = -1;
    bool is_delta = false;
    for (const Cell other : grid.neighbours[cell]) {
        if (waters.wet[other] == Wet::sea) continue;
        shore_m = std::max(shore_m, waters.level_m[other]);
        is_delta |= waters.discharge_m3_s[other] >= least_delta_m3_s &&
                    waters.wet[waters.drainage.receiver[other]] == Wet::sea && waters.level_m[other] < 60 &&
                    world.body.world_key()["deltas"][other].unit() < 0.6F;
    }
    const float height_m = world.height_m[cell];
    if (is_delta && height_m > -150) return delta_front_m;
    return shore_m < 0
               ? height_m
               : -std::min({-height_m, std::sqrt(-height_m * (0.33F * shore_m + 2)), 2 * shore_m + 12});
}

/// The hills that stand on the beds will bring the mean back up to each cell's height.
Field first_beds_m(const Grid& grid, const Waters& waters, const WorldGrids& world) {
    const float rise = whole_rise(scales_of(world));
    const Field& level_m = waters.level_m;
    return make_field(grid, [&](std::size_t index) {
        const auto cell = static_cast<Cell>(index);
        if (waters.wet[cell] == Wet::sea) return sea_bed_m(grid, waters, world, cell);
        if (waters.wet[cell] == Wet::salt_pan) return level_m[cell] + 1;
        if (waters.wet[cell] == Wet::lake || holds_back_a_lake(grid, waters, cell)) return level_m[cell];
        const float most_m = (level_m[cell] - world.body.sea_level_m()) * 0.72F;
        return level_m[cell] -
               std::min(rise * world.roughness_m[cell] * saturate(1 - 0.8F * world.substrate[cell]),
                        std::min(most_m, 1e4F));
    });
}

/// A stream far above the next would run along a wall, so it cuts a gorge instead.
Field with_gorges(const Grid& grid, const Waters& waters, const WorldGrids& world, const Field& bed_m) {
    const float step_m =
        steepest_between_streams * std::max(grid.cell_size * to_float(world.body.radius_m()), 2e4F);
    return make_field(grid, [&](std::size_t index) {
        const auto cell = static_cast<Cell>(index);
        if (waters.wet[cell] != Wet::land || bed_m[cell] == waters.level_m[cell]) return bed_m[cell];
        float lowest_m = bed_m[cell];
        for (const Cell other : grid.neighbours[cell]) lowest_m = std::min(lowest_m, bed_m[other]);
        const float excess_m =
            std::max(bed_m[cell] - std::max(lowest_m, world.body.sea_level_m()) - step_m, 0.0F);
        return bed_m[cell] - 0.75F * excess_m;
    });
}

/// Lakes stay where they are, and ice carries the sea up its valleys.
void make_beds_fall(const Waters& waters, const WorldGrids& world, float least_fall_m, Field& bed_m) {
    const Drainage& drainage = waters.drainage;
    const Field& level_m = waters.level_m;
    for (const Cell cell : drainage.order) {
        if (waters.wet[cell] == Wet::lake) continue;
        const Cell below = drainage.receiver[cell];
        const float fall_m = level_m[cell] - std::max(level_m[below], world.body.sea_level_m());
        const bool is_fjord = bed_m[below] < world.body.sea_level_m() - 15 && level_m[cell] > 60 &&
                              level_m[cell] < 1100 && glaciation_of(world, cell) > 0.45F;
        bed_m[cell] =
            is_fjord ? 0.45F * bed_m[below]
                     : std::max(bed_m[cell], bed_m[below] + 0.2F * std::max(fall_m, 0.0F) + least_fall_m);
    }
    std::for_each(drainage.order.rbegin(), drainage.order.rend(), [&](Cell cell) {
        const Cell below = drainage.receiver[cell];
        if (waters.wet[below] == Wet::land)
            bed_m[below] = std::min(bed_m[below], bed_m[cell] - 0.01F * least_fall_m);
    });
}

}  // namespace

std::vector<Scale> scales_of(const WorldGrids& world) {
    return scales_of(world.nside, world.body.radius_m(), world.body.world_key()["valleys"]);
}

float least_river_m3_s(const Body& body, double runoff_m3_s_km2) {
    // The least that a map of Earth draws.
    constexpr double on_earth_m3_s = 210;
    const double earthly_m3_s = on_earth_m3_s * square(body.radius_km / earth_radius_km);
    // On a dry world, streams that would not be worth drawing on Earth are all there is.
    const double typical_m3_s = 0.0045 * runoff_m3_s_km2 * square(body.radius_km);
    // Fewer major rivers go with fewer small ones.
    const double sparseness = std::clamp(12 / (to_double(body.max_rivers) + 1e-3), 1.0, 7.0);
    return to_float(std::max(std::min(earthly_m3_s, typical_m3_s) * sparseness, 1e-12));
}

void cut_valleys(const Grid& grid, const Waters& waters, WorldGrids& world) {
    const float cell_m = grid.cell_size * to_float(world.body.radius_m());

    world.receiver = waters.drainage.receiver;
    world.discharge_m3_s = waters.discharge_m3_s;

    parallel_each(grid.size(), [&](std::size_t cell) {
        if (waters.wet[cell] != Wet::sea || world.height_m[cell] <= -2500) return;
        world.receiver[cell] = lowest_neighbour(grid, world.height_m, static_cast<Cell>(cell));
    });
    Field bed_m = with_gorges(grid, waters, world, first_beds_m(grid, waters, world));
    make_beds_fall(waters, world, gentlest_river * cell_m, bed_m);
    world.valley_depth_m =
        make_field(grid, [&](std::size_t cell) { return world.height_m[cell] - bed_m[cell]; });
}

std::vector<std::uint8_t> cells_from_land(const WorldGrids& world) {
    const Grid& grid = Grid::of(world.nside);
    std::vector<std::uint8_t> cells(grid.size());
    parallel_each(grid.size(), [&](std::size_t cell) {
        cells[cell] = world.height_m[cell] + 1.2F * world.roughness_m[cell] > world.body.sea_level_m()
                          ? 0
                          : open_sea_cells;
    });
    for (std::uint8_t ring = 1; ring < open_sea_cells; ++ring) {
        const std::vector<std::uint8_t> before = cells;
        parallel_each(grid.size(), [&](std::size_t cell) {
            const auto is_nearer = [&](Cell other) { return before[other] < ring; };
            if (before[cell] > ring && std::ranges::any_of(grid.neighbours[cell], is_nearer))
                cells[cell] = ring;
        });
    }
    return cells;
}

Catchments catchments_of(const WorldGrids& world, const std::vector<std::uint8_t>& from_land) {
    const std::size_t count = from_land.size();
    const Field blank(count);
    Catchments cells{world.receiver,
                     blank,
                     blank,
                     world.drained_km2,
                     world.discharge_m3_s,
                     blank,
                     blank,
                     blank,
                     std::vector<std::uint8_t>(count)};
    const float rise = whole_rise(scales_of(world));
    const float lapse = lapse_k_per_m(world.body);
    parallel_each(count, [&](std::size_t cell) {
        if (from_land[cell] == open_sea_cells) return;
        const float height_m = world.height_m[cell];
        const bool is_lake = world.lake_depth_m[cell] > 0;
        cells.has_stream[cell] = 1;
        cells.lake_m[cell] = is_lake ? height_m : no_lake_m;
        cells.bed_m[cell] = height_m - (is_lake ? world.lake_depth_m[cell] : world.valley_depth_m[cell]);
        const float least_m =
            world.substrate[cell] < -0.6F ? 0.2F : std::min(0.2F + 0.15F * std::abs(height_m), 2.5F);
        cells.relief_m[cell] =
            std::max({world.valley_depth_m[cell] / rise,
                      0.6F * world.roughness_m[cell] * saturate(1 - world.substrate[cell]), least_m});
        cells.glaciation[cell] = glaciation_of(world, cell);
        const float kelvin = world.sea_level_temperature_k[cell] - lapse * std::max(height_m, 0.0F);
        cells.runoff_m3_s_km2[cell] =
            runoff_mm(world.moisture[cell], kelvin) * smoothstep(1, -2, world.ice[cell]) *
            smoothstep(0.6F, 0.3F, world.substrate[cell]) * (1000 / (365 * 86400.0F));
        // Streams that run only under the sea still take in those of its islands.
        if (height_m <= world.body.sea_level_m())
            cells.discharge_m3_s[cell] += cells.runoff_m3_s_km2[cell] * cells.drained_km2[cell];
    });
    return cells;
}

}  // namespace terrella
