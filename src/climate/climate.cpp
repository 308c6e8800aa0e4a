// Brings the seasons down from the air's grid to the world's.

#include "climate/climate.h"

#include "climate/almanac.h"
#include "climate/ice.h"
#include "climate/moisture.h"
#include "climate/temperature.h"
#include "noise/noise.h"
#include "sphere/field_stack.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

/// About 100 km on Earth: half a cell of the air's grid.
constexpr int broad_nside = 64;

/// Its cells are twice as wide as the air's usually are.
constexpr int coarse_air_nside = 16;

/// Trees need a month of 10 °C, however mild or bitter the winter. So this is the mean temperature of a place
/// with ordinary seasons where the same things would grow.
float felt_k(float mean_k, float summer_k) {
    constexpr float tree_line_summer_k = 283, tree_line_mean_k = 267, ordinary_swing_k = 16, taiga_k = 274;
    const float by_summer_k =
        tree_line_mean_k + (summer_k - tree_line_summer_k) * (summer_k > tree_line_summer_k ? 3.0F : 0.8F);
    return std::min(std::max(mean_k, std::min(summer_k - ordinary_swing_k, taiga_k)),
                    std::min(by_summer_k, summer_k));
}

/// The year in a few figures.
struct Summary {
    explicit Summary(std::size_t count)
        : mean_k(count), summer_k(count), rain_mm(count), windward(count), ground_m(count) {}

    /// At 0 m. Summer is the warmest month.
    Field mean_k, summer_k;
    Field rain_mm;
    /// The gain in rain on slopes that face the wind, and are too small for the air's grid.
    Field windward;
    Field ground_m;
};

FieldStack summary_of(const Grid& grid, const Field& fine_ground_m, const Seasons& seasons, float radius_m) {
    const Grid& broad = Grid::of(std::min(grid.nside, broad_nside));
    const Field ground_m = resampled(fine_ground_m, grid, broad);
    Field relief_m = blurred(broad, ground_m, 16);
    for (std::size_t cell = 0; cell < broad.size(); ++cell) relief_m[cell] = ground_m[cell] - relief_m[cell];

    Summary year(broad.size());
    parallel_each(broad.size(), [&](std::size_t cell) {
        const SeasonsAt here(broad.centres[cell]);
        const Year kelvin = here.of(seasons.sea_level_temperature_k);
        const Year rain = max(here.of(seasons.rain_mm), 0);
        year.mean_k[cell] = kelvin.mean();
        year.summer_k[cell] = std::ranges::max(kelvin.by_month());
        year.rain_mm[cell] = rain.mean();

        const Compass compass(broad.centres[cell]);
        const Vec3f slope = gradient(broad, relief_m, cell) * (1 / radius_m);
        const Year rising_m_s = dot(slope, compass.east) * here.component_of(seasons.wind_east_m_s) +
                                dot(slope, compass.north) * here.component_of(seasons.wind_north_m_s);
        year.windward[cell] =
            (rain * softly_limited(15 * rising_m_s, 0.8F)).mean() / (year.rain_mm[cell] + 1e-3F);
    });
    return {broad.nside, {&year.mean_k, &year.summer_k, &year.rain_mm, &year.windward, &ground_m}};
}

}  // namespace

Climate settle_climate(const Grid& grid, const Body& body, const Field& height_m, const Field& volcanism,
                       Key key, const Warn& warn) {
    mean_temperature_k(body, warn);
    const Setting setting(body);
    const float floor_m = body.sea_level_m();
    const Field ground_m =
        make_field(grid, [&](std::size_t cell) { return std::max(height_m[cell], floor_m); });
    const std::size_t air_rows = grid.nside <= coarse_air_nside ? Seasons::rows / 2 : Seasons::rows;
    Climate climate{settle_seasons(setting, Geography::of(grid, height_m, floor_m, air_rows)),
                    Field(grid.size()), Field(grid.size()), Field(grid.size()), Field(grid.size())};

    const FieldStack summary = summary_of(grid, ground_m, climate.seasons, setting.radius_m);
    const IceRules ice_rules(body);
    grid.for_each_patch([&](std::size_t first, const Points& centres) {
        Summary broad(centres.size());
        summary.sample(centres,
                       {broad.mean_k, broad.summer_k, broad.rain_mm, broad.windward, broad.ground_m});
        const auto luck = Noise{key["rain"], 5, 4, 0.6F}.at(centres);
        const auto drift = Noise{key["ice"], 3.5F, 5, 0.6F}.at(centres);
        for (std::size_t i = 0; i < centres.size(); ++i) {
            const std::size_t cell = first + i;
            const float cooling_k = setting.lapse_k_per_m * ground_m[cell];
            const float mean_k = broad.mean_k[i] - cooling_k;
            const float summer_k = broad.summer_k[i] - cooling_k;
            // Hills catch more rain than the valleys between them.
            const float standing = std::clamp((ground_m[cell] - broad.ground_m[i]) / 2200, -0.2F, 0.4F);
            climate.rain_gain[cell] = square(1 + standing + broad.windward[i] / 2);
            const float rain_mm = climate.rain_gain[cell] * std::max(broad.rain_mm[i], 0.0F);

            const float kelvin =
                mix(mean_k, felt_k(mean_k, summer_k), smoothstep(-600, -100, height_m[cell] - floor_m));
            const float soaking_mm = rain_mm * square(1 + 0.08F * luck[i]);
            climate.sea_level_temperature_k[cell] = kelvin + cooling_k;
            climate.moisture[cell] = std::min(soaking_mm / (soaking_mm + evaporation_mm(kelvin)), 0.95F);
            climate.ice[cell] = ice_rules.ice({centres[i], height_m[cell], mean_k, summer_k, rain_mm,
                                               climate.moisture[cell], volcanism[cell], drift[i]});
        }
    });
    return climate;
}

}  // namespace terrella
