// A budget of vapour, which the wind carries from sea and damp land to where it falls.
//
// Rain grows steeply with the column's humidity (Bretherton et al. 2004), and comes more readily where air
// rises.

#include "climate/circulation.h"
#include "climate/transport.h"

namespace terrella {
namespace {

using Place = AirGrid::Place;

/// The depth of the moist air, of which a range lets only the top past.
constexpr float vapour_height_m = 4000;
/// From ice, relative to open water.
constexpr float sublimation = 0.3F;
/// Dry land gives back this much of its rain, and this much of that in the month that it fell.
constexpr float recycled_share = 0.97F, prompt_share = 0.7F;
/// Of the land's thirst. Lakes and soil keep a little vapour in the air however far the sea is.
constexpr float seepage = 0.02F;
/// Rain goes as humidity to this power.
constexpr float steepness = 6;

Year steeply(const Year& humidity) {
    return square(humidity * humidity * humidity);
}

/// Clausius and Clapeyron's 6.5 % a kelvin. Beyond 310 K, light and not warmth limits evaporation.
Year saturation_mm(const Year& temperature_k) {
    return 30 * exp(0.065F * (clamp(temperature_k, 180, 310) - 288));
}

float moist_share(float height_m) {
    return std::exp(-std::max(height_m, 0.0F) / vapour_height_m);
}

/// In radians a day.
Sheet<Motion<Year>> motion_of(const ClimateInputs& stage, const Circulation& state) {
    const ClimateConstants& fitted = stage.setting.constants;
    const float rad_a_day = stage.setting.rad_a_day();
    const float per_km2_s = 1e6F * rad_a_day / stage.setting.radius_m;
    return stage.ground.grid.sheet([&](const Place& at) {
        return Motion<Year>{
            rad_a_day * (fitted.vapour_wind * state.wind_east_m_s[at.cell] +
                         fitted.vapour_jet_m_s * jet(stage, state, at.row)),
            rad_a_day * fitted.vapour_wind * state.wind_north_m_s[at.cell],
            per_km2_s * blend(fitted.calm_mixing_km2_s, fitted.storm_mixing_km2_s, storminess(state, at.row)),
            moist_share(stage.ground.ridge_m[at.cell])};
    });
}

/// How far each cell's ridge stands above those that its air has lately crossed.
Sheet<Year> climbs_m(const ClimateInputs& stage, Sheet<Motion<Year>> motion) {
    constexpr float most_m = 1800;
    constexpr float meandering_rad2_a_day = 4e-4F;
    const AirGrid& grid = stage.ground.grid;
    for (Motion<Year>& cell : motion) cell = {cell.east, cell.north, meandering_rad2_a_day};
    const float forgetting = 1 / stage.setting.constants.shadow_days;
    Sheet<Year> heights_m(stage.ground.ridge_m.begin(), stage.ground.ridge_m.end());
    Transport<Year>(grid, motion)
        .relax(Sheet<Year>(grid.size(), forgetting),
               grid.sheet([&](const Place& at) { return forgetting * heights_m[at.cell]; }), 4, heights_m);
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        heights_m[cell] = softly_limited(stage.ground.ridge_m[cell] - heights_m[cell], most_m);
    return heights_m;
}

/// The logarithm of how readily humid air rains. `row_k` is the mean temperature of its parallel.
Year lift(const ClimateInputs& stage, const Circulation& state, const Place& at, const Year& row_k,
          const Year& climb_m) {
    const ClimateConstants& fitted = stage.setting.constants;
    const Year sinking = bump((state.belt_of_row[at.row] - fitted.sinking_place) / 0.55F);
    const float sea = stage.ground.sea_share[at.cell];
    const Year belts = fitted.trough_land_rain * (1 - sea) * bump(state.belt_of_row[at.row] / 0.5F) -
                       sinking * mix(fitted.land_sinking_drought, fitted.sea_sinking_drought, sea);
    // To keep its spin, air stretches upwards as it moves polewards, and sinks as it returns (Rodwell and
    // Hoskins 2001).
    const float poleward =
        stage.setting.faces_star ? 0 : std::clamp(3 * stage.ground.grid.sin_lat[at.row], -1.0F, 1.0F);
    const Year winds =
        fitted.poleward_rain_per_m_s * softly_limited(poleward * state.wind_north_m_s[at.cell], 6);
    const Year warmth = fitted.warmth_rain_per_k * (state.air_k[at.cell] - stage.setting.mean_k) +
                        fitted.excess_rain_per_k * softly_limited(state.air_k[at.cell] - row_k, 8);
    // Cold water puts a lid on the air, and then not even a mountain can lift it.
    const float lid_k = std::max(-state.sea_warmth_k[at.cell], 0.0F);
    const Year slopes = fitted.windward_rain_per_km * bump(lid_k / fitted.lid_k) * max(climb_m, 0) +
                        fitted.lee_drought_per_km * min(climb_m, 0) -
                        fitted.highland_drought_per_km * std::max(stage.ground.ground_m[at.cell], 0.0F);
    return clamp(
        belts + winds + warmth + fitted.current_rain_per_k * state.sea_warmth_k[at.cell] + slopes / 1000, -5,
        5);
}

/// What a cell does with the vapour above it.
struct Column {
    Year saturation_mm;
    Year saturated_rain_mm_a_day;
    /// The sea's evaporation is the first, less the second times the vapour.
    Year sea_mm_a_day, sea_loss_a_day;
    /// The rain beyond which its land can give back little more.
    Year thirst_mm_a_day;
};

Sheet<Column> columns_of(const ClimateInputs& stage, const Circulation& state, const Sheet<Year>& climb_m) {
    const ClimateConstants& fitted = stage.setting.constants;
    const std::vector<Year> row_k = stage.ground.grid.row_means(state.air_k);
    return stage.ground.grid.sheet([&](const Place& at) {
        // Aloft, winds even out a parallel's temperature, unless half of it is always dark.
        const Year& aloft_k = stage.setting.faces_star ? state.air_k[at.cell] : row_k[at.row];
        const Year saturation = saturation_mm(aloft_k);
        const Year readiness = exp(lift(stage, state, at, aloft_k, climb_m[at.cell])) *
                               (moist_share(stage.ground.ground_m[at.cell]) / fitted.rain_days);
        const Year sea_loss = stage.ground.sea_share[at.cell] / fitted.evaporation_days *
                              blend(1, sublimation, state.sea_ice[at.cell]);
        const Year at_ground_mm = saturation_mm(state.ground_k[at.cell]);
        const Year thirst = sqrt(at_ground_mm) * (0.05F + 1.2F * min(stage.sunlight[at.cell], 1.6F)) *
                            (1 - 0.8F * state.snow[at.cell]);
        return Column{saturation, saturation * readiness, sea_loss * at_ground_mm, sea_loss, thirst};
    });
}

}  // namespace

void make_rain(const ClimateInputs& stage, Circulation& state) {
    const AirGrid& grid = stage.ground.grid;
    Sheet<Motion<Year>> motion = motion_of(stage, state);
    const Transport<Year> transport(grid, motion, stage.setting.constants.piling);
    const Sheet<Column> columns = columns_of(stage, state, climbs_m(stage, std::move(motion)));
    const auto humidity_at = [&](std::size_t cell) {
        return clamp(state.vapour_mm[cell] / columns[cell].saturation_mm, 0.1F, 1.6F);
    };

    // Newton's method: rain is replaced by its tangent, and the rest is linear.
    Sheet<Year> loss(grid.size()), supply(grid.size());
    for (int step = 0; step < 3; ++step) {
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            const Column& column = columns[cell];
            const Year humidity = humidity_at(cell);
            const Year rain = column.saturated_rain_mm_a_day * steeply(humidity);
            const float land = 1 - stage.ground.sea_share[cell];
            const Year& fallen = state.rain_mm_a_day[cell];
            const Year returned = recycled_share * land * column.thirst_mm_a_day /
                                  sqrt(square(column.thirst_mm_a_day) + square(fallen));
            const Year kept = 1 - prompt_share * returned;
            const Year from_soil =
                (1 - prompt_share) * returned * blend(fallen.delayed(), fallen.mean(), 0.5F) +
                land * seepage * column.thirst_mm_a_day;
            loss[cell] =
                column.sea_loss_a_day + kept * steepness * rain / (humidity * column.saturation_mm) + 1e-3F;
            supply[cell] = column.sea_mm_a_day + kept * (steepness - 1) * rain + from_soil;
        }
        transport.relax(loss, supply, stage.sweeps / 4, state.vapour_mm);
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            state.rain_mm_a_day[cell] = columns[cell].saturated_rain_mm_a_day * steeply(humidity_at(cell));
        }
    }
}

}  // namespace terrella
