#include "climate/climate.h"

#include "base/numbers.h"
#include "climate/ice.h"
#include "climate/moisture.h"
#include "climate/temperature.h"
#include "noise/noise.h"
#include "sphere/field_stack.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// Air varies slowly, so it has a grid of its own: about 100 km on Earth.
constexpr int air_nside = 64;

/// Standing waves and ocean currents bend the belts, and large continents are colder than their latitude.
Field climatic_latitude(const Grid& air, const Field& sea_share, Key key) {
    const Field maritime = blurred(air, sea_share, 16);
    Field latitude_deg(air.size());
    air.for_each_patch([&](std::size_t first, const Points& centres) {
        const auto waves = Noise{key, 1.7F, 3}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const float true_deg = degrees(std::asin(centres.z[i]));
            const float inland_deg =
                5 * (0.5F - maritime[first + i]) * smoothstep(30, 55, std::abs(true_deg));
            const float bend_deg = 8.5F * waves[i] + (true_deg < 0 ? -inland_deg : inland_deg);
            latitude_deg[first + i] = true_deg + bend_deg * smoothstep(90, 72, std::abs(true_deg));
        }
    });
    return latitude_deg;
}

}  // namespace

Climate settle_climate(const Grid& grid, const Body& body, const Field& height_m, const Field& volcanism,
                       Key key, const Warn& warn) {
    const Grid& air = Grid::of(std::min(grid.nside, air_nside));
    const float floor_m = body.sea_level_m();
    const Field fine_ground_m =
        make_field(grid, [&](std::size_t cell) { return std::max(height_m[cell], floor_m); });
    const Field ground_m = resampled(fine_ground_m, grid, air);
    const Field sea_share =
        resampled(make_field(grid, [&](std::size_t cell) { return height_m[cell] <= floor_m ? 1.0F : 0.0F; }),
                  grid, air);

    const float lapse = lapse_k_per_m(body);
    const Field latitude_deg = climatic_latitude(air, sea_share, key["waves"]);
    const Field temperature_k =
        sea_level_temperature(air, body, mean_temperature_k(body, warn) / true_kelvin_scale(body),
                              latitude_deg, ground_m, resampled(volcanism, grid, air));
    const Field humidity = blow_humidity(air, body, latitude_deg, ground_m, sea_share, temperature_k);

    const FieldStack coarse(air.nside, {&temperature_k, &humidity, &latitude_deg, &ground_m});
    const IceRules ice_rules(body);
    Climate climate{Field(grid.size()), Field(grid.size()), Field(grid.size())};
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        const auto patch = [&](Field& field) { return std::span(field).subspan(first, centres.size()); };
        Field smooth_ground_m(centres.size());
        coarse.sample(centres, {patch(climate.sea_level_temperature_k), patch(climate.moisture),
                                patch(climate.ice), smooth_ground_m});
        const auto luck = Noise{key["rain"], 5, 4, 0.6F}.at(centres);
        const auto drift = Noise{key["ice"], 3.5F, 5, 0.6F}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            // Hills catch more rain than the valleys between them.
            const float standing = std::clamp((fine_ground_m[cell] - smooth_ground_m[i]) / 1100, -0.4F, 0.8F);
            const float wet =
                std::max(climate.moisture[cell], 0.0F) * square(1 + 0.17F * luck[i] + standing / 2);
            climate.moisture[cell] = wet / (1 + wet);
            climate.ice[cell] =
                ice_rules.ice({climate.ice[cell], height_m[cell],
                               climate.sea_level_temperature_k[cell] - lapse * fine_ground_m[cell],
                               climate.moisture[cell], volcanism[cell], drift[i]});
        }
    });
    return climate;
}

}  // namespace terrella
