#include "world/lowlands.h"

#include "noise/noise.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// `Grid::for_each_patch`, leaving out those that are all sea.
void for_each_land_patch(const Grid& grid, const WorldGrids& world,
                         const std::function<void(std::size_t, const Points&)>& work) {
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const float* heights_m = &world.height_m[first];
        const auto is_ashore = [&](float height_m) { return height_m > -100 || !world.body.has_sea(); };
        if (std::any_of(heights_m, heights_m + centres.size(), is_ashore)) work(first, centres);
    });
}

}  // namespace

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

}  // namespace terrella
