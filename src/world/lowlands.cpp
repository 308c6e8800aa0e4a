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

/// The trade winds comb great dune seas into lanes.
Field lanes_at(const Points& centres, Key key) {
    Points combed = Noise{key["bends"], 2.5F}.warp(centres, 0.06F);
    for (float& z : combed.z) z *= 9;
    return Noise{key["lanes"], 4.5F, 2, 0.8F}.at(combed);
}

}  // namespace

void sink_hollows(const Grid& grid, const Field& subsidence_m, Key key, WorldGrids& world) {
    for_each_land_patch(grid, world, [&](std::size_t first, const Points& centres) {
        const auto scour = Noise{key, 19, 3, 0.62F}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const float glaciated =
                bump((world.ice[cell] + 13) / 12) * smoothstep(0.3F, 0.5F, world.moisture[cell]);
            const float depth_m = subsidence_m[cell] * (1 + world.body.weathered().sinks) +
                                  190 * smoothstep(0.4F, 0.9F, scour[i] * glaciated);
            world.height_m[cell] -= std::max(std::min(0.85F * world.height_m[cell], depth_m), 0.0F);
        }
    });
}

Field gather_sand(const Grid& grid, const WorldGrids& world, Key key) {
    const float wind = smoothstep(0, 0.005F, to_float(world.body.pressure_atm));
    const Field broad_m = blurred(grid, world.height_m, 16);
    const Weathered& form = world.body.weathered();
    Field sand(grid.size());
    for_each_land_patch(grid, world, [&](std::size_t first, const Points& centres) {
        const auto supply = Noise{key, 4, 4, 0.55F}.at(centres);

        const Field lanes = form.dunes > 0 ? lanes_at(centres, key) : Field(centres.size());
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const float standing = (world.height_m[cell] - std::max(broad_m[cell], 200.0F)) / 900;
            const float dry = smoothstep(0.13F + 0.1F * form.dunes, 0.07F, world.moisture[cell]);
            const float heaped =
                saturate(0.45F + 1.5F * supply[i] + 0.9F * form.dunes - standing -
                         world.roughness_m[cell] / 150 - 3 * world.volcanism[cell] * form.canyons);
            const float salt = saturate(0.25F * form.sinks - 0.95F - 0.5F * supply[i] - 0.3F * standing -
                                        (broad_m[cell] - 700) / 900 - world.roughness_m[cell] / 200);
            sand[cell] =
                mix(wind * smoothstep(265, 285, world.sea_level_temperature_k[cell] + 25 * form.dunes) *
                        heaped * (1 - form.dunes * saturate(0.3F + 0.6F * lanes[i])),
                    -1.0F, form.sinks > 0 ? saturate(2 * salt) : 0) *
                dry;
        }
    });
    return sand;
}

}  // namespace terrella
