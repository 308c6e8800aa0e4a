#include "climate/moisture.h"

#include "base/numbers.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// 1 under the sinking air of the subtropics.
float sinking(float latitude_deg) {
    return bump((std::abs(latitude_deg) - 25) / 17);
}

/// How readily air of each belt gives up its water.
float belt_rain(float latitude_deg) {
    const float from_equator = std::abs(latitude_deg);
    return 0.8F + 1.15F * bump(from_equator / 20) - 0.1F * sinking(from_equator) -
           0.3F * smoothstep(62, 80, from_equator);
}

/// Trade winds, westerlies and polar easterlies. Where the belts meet it is short, and so diffuse.
Vec3f wind_at(Vec3f up, float latitude_deg, float spin) {
    const float from_equator = std::abs(latitude_deg);
    const float westerly = 2 * smoothstep(27, 39, from_equator) - 1.5F * smoothstep(60, 74, from_equator) - 1;
    const Compass compass(up);
    return compass.east * (westerly * spin) +
           compass.north * (0.3F * westerly * std::clamp(latitude_deg / 10, -1.0F, 1.0F));
}

/// How a cell's air is mixed from its neighbours'.
struct Inflow {
    std::array<float, 8> shares;
    /// The mean rise of the ground under that air.
    float climb_m;
};

Inflow inflow_of(const Grid& grid, std::size_t cell, Vec3f wind, float stirring, const Field& ground_m) {
    Inflow inflow{};
    float total = 0;
    for (std::size_t side = 0; side < 8; ++side) {
        const Vec3f arriving = normalized(grid.centres[cell] - grid.centres[grid.neighbours[cell][side]]);
        inflow.shares[side] = stirring + square(std::max(dot(arriving, wind), 0.0F));
        total += inflow.shares[side];
    }
    for (std::size_t side = 0; side < 8; ++side) {
        inflow.shares[side] /= total;
        inflow.climb_m += inflow.shares[side] * (ground_m[cell] - ground_m[grid.neighbours[cell][side]]);
    }
    return inflow;
}

}  // namespace

Field blow_humidity(const Grid& grid, const Body& body, const Field& latitude_deg, const Field& ground_m,
                    const Field& sea_share, const Field& temperature_k) {
    const float spin = body.spin();
    std::vector<Inflow> inflows(grid.size());
    const Field kept = make_field(grid, [&](std::size_t cell) {
        const float dryness = sinking(latitude_deg[cell]);
        const Vec3f wind = wind_at(grid.centres[cell], latitude_deg[cell], spin);
        inflows[cell] = inflow_of(grid, cell, wind, mix(0.16F, 0.03F, dryness), ground_m);
        // Forests give most of their rain back, so vapour travels far in the wet belts.
        const float reach_rad = mix(2.6F, 0.5F, dryness);
        return std::exp(-grid.cell_size / reach_rad - std::max(inflows[cell].climb_m, 0.0F) / 4600);
    });

    // Lakes and soil keep a little vapour in the air however far the sea is.
    constexpr float least_vapour = 0.13F;
    Field vapour = make_field(grid, [&](std::size_t cell) { return mix(0.45F, 1.0F, sea_share[cell]); });
    const float uptake = saturate(grid.cell_size / 0.07F);
    for (int step = 0; step < 30; ++step) {
        // Sweeping in place, each way in turn, carries vapour several cells a step.
        for (std::size_t count = 0; count < grid.size(); ++count) {
            const std::size_t cell = step % 2 == 0 ? count : grid.size() - 1 - count;
            float arriving = 0;
            for (std::size_t side = 0; side < 8; ++side) {
                arriving += inflows[cell].shares[side] * vapour[grid.neighbours[cell][side]];
            }
            vapour[cell] = mix(mix(least_vapour, arriving, kept[cell]), 1.0F, uptake * sea_share[cell]);
        }
    }

    const Field open_sea = blurred(grid, sea_share, 16);
    const float air = smoothstep(0, 0.08F, to_float(body.pressure_atm));
    const float wetness = kind_of(body.planet_class).wetness * body.weathered().wetness *
                          kind_of(body.hydrosphere).wetness * air;
    return make_field(grid, [&](std::size_t cell) {
        const float slope = inflows[cell].climb_m * 0.016F / grid.cell_size;
        const float lift = std::exp(std::clamp(slope / 800, -0.6F, 0.55F));
        // Warm air brings more rain, but its thirst grows faster still.
        const float coolness = std::exp(0.021F * std::clamp(299 - temperature_k[cell], -6.0F, 28.0F));
        const float supply = vapour[cell] * mix(1.0F, vapour[cell], 0.75F * sinking(latitude_deg[cell]));
        // Nothing lifts the sinking air over open ocean, and rain from very hot air dries as it falls.
        const float calm = 1 - 0.55F * sinking(latitude_deg[cell]) * smoothstep(0.85F, 1, open_sea[cell]);
        const float reaching = 1 - 0.75F * smoothstep(309, 326, temperature_k[cell]);
        const float humidity =
            1.72F * wetness * supply * belt_rain(latitude_deg[cell]) * lift * coolness * calm * reaching;
        // Even the wettest air can give only so much.
        return humidity /
               std::sqrt(1 +
                         square(humidity * std::min(evaporation_mm(temperature_k[cell]), 1500.0F) / 3200));
    });
}

}  // namespace terrella
