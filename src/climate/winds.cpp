// Wind near the ground balances pressure against friction and the Coriolis force. Pressure is the sum of
// belts that follow the warmest latitude, and of lows over whatever is warmer or rainier than its parallel.
// Waves spread those lows as in Gill (1980): westwards, eastwards along the equator, and round mountains.
// Monsoons come of both.

#include "climate/circulation.h"
#include "climate/transport.h"

namespace terrella {
namespace {

using Place = AirGrid::Place;

/// Drag grows faster than the wind does, and holds it below this.
constexpr float strongest_wind_m_s = 30;
/// The rise from the subpolar lows to the poles, relative to the fall before it.
constexpr float polar_high = 0.15F;
constexpr float land_roughness = 2;

/// The wind for a unit slope of pressure: down it, and along its contours with the low on the left.
struct Response {
    Response(float friction, float coriolis)
        : down(friction / (square(friction) + square(coriolis))),
          along(coriolis / (square(friction) + square(coriolis))) {}

    float down, along;
};

/// The equatorial trough lies at the warmest latitude.
Year trough_rad_of(const ClimateInputs& stage, const Circulation& state) {
    const AirGrid& grid = stage.ground.grid;
    const std::vector<Year> row_k = grid.row_means(state.air_k);
    const Year equator_k = 0.5F * (row_k[grid.rows / 2 - 1] + row_k[grid.rows / 2]);
    Year moment, total;
    for (std::size_t row = 0; row < grid.rows; ++row) {
        const float tropical = bump(grid.lat_rad[row] / (1.2F * stage.setting.cell_rad)) * grid.cos_lat[row];
        const Year weight =
            tropical *
            exp(softly_limited((row_k[row] - equator_k) / stage.setting.constants.trough_sharpness_k, 12));
        moment += weight * grid.lat_rad[row];
        total += weight;
    }
    return moment / total;
}

void place_belts(const ClimateInputs& stage, Circulation& state) {
    const Setting& setting = stage.setting;
    const AirGrid& grid = stage.ground.grid;
    const Year trough_rad = trough_rad_of(stage, state);
    const Year shift_rad = setting.constants.belt_following * trough_rad;
    for (std::size_t row = 0; row < grid.rows; ++row) {
        const auto belts_towards = [&](float pole) {
            const Year cell_rad =
                max(setting.cell_rad + pole * (shift_rad - trough_rad), 0.3F * setting.cell_rad);
            const Year westerly_rad =
                max(setting.westerly_rad - pole * shift_rad, 0.5F * setting.westerly_rad);
            const Year past_rad = max(pole * (grid.lat_rad[row] - trough_rad), 0);
            return min(past_rad / cell_rad, 1) + max(past_rad - cell_rad, 0) / westerly_rad;
        };
        state.belt_of_row[row] = belts_towards(1) + belts_towards(-1);
    }
}

Year belt_pressure(const ClimateConstants& fitted, const Year& belt) {
    return fitted.trade_pressure * smoothstep(0, 1, belt) +
           fitted.westerly_pressure * (polar_high * smoothstep(2, 3, belt) - smoothstep(1, 2, belt));
}

/// The lows that heating would make if no wave spread them.
Sheet<Year> heated_lows(const ClimateInputs& stage, const Circulation& state) {
    const ClimateConstants& fitted = stage.setting.constants;
    const AirGrid& grid = stage.ground.grid;
    Sheet<Year> lows = grid.sheet([&](const Place& at) {
        const Year plateau_km = stage.sunlight[at.cell] * (1 - state.snow[at.cell]) *
                                (std::max(stage.ground.ground_m[at.cell], 0.0F) / 1000);
        return -fitted.plateau_low_per_km * plateau_km - fitted.heat_low_per_k * state.air_k[at.cell] -
               fitted.rain_low_per_mm * softly_limited(state.rain_mm_a_day[at.cell], 15);
    });
    // The belts already stand for what is the same all round a parallel, unless there are none.
    std::vector<Year> usual = grid.row_means(lows);
    if (stage.setting.faces_star) std::ranges::fill(usual, grid.mean(lows));
    grid.for_each([&](const Place& at) { lows[at.cell] += -usual[at.row]; });
    return lows;
}

/// Solves pressure + reach · ∇ · (depth · wind) = lows, where mountains take from the `depth` of the low air.
void spread_lows(const ClimateInputs& stage, const Sheet<Year>& belts, const Sheet<float>& depth,
                 Circulation& state) {
    const ClimateConstants& fitted = stage.setting.constants;
    const AirGrid& grid = stage.ground.grid;
    const auto response = [&](const Place& at) {
        return Response(fitted.friction, stage.setting.spin * grid.sin_lat[at.row]);
    };
    const Sheet<float> along =
        grid.sheet([&](const Place& at) { return fitted.wave_reach * depth[at.cell] * response(at).along; });
    const auto waves = grid.sheet([&](const Place& at) {
        return Motion<float>{grid.northward_slope(along, at), -grid.eastward_slope(along, at),
                             fitted.wave_reach * depth[at.cell] * response(at).down};
    });
    Sheet<Year> lows = heated_lows(stage, state);
    grid.for_each([&](const Place& at) {
        const float crossing = response(at).along * grid.eastward_slope(depth, at) +
                               response(at).down * grid.northward_slope(depth, at);
        lows[at.cell] += fitted.lee_low * fitted.wave_reach * crossing * grid.northward_slope(belts, at);
    });
    // Lows make rain and rain makes lows. Going only part of the way each round keeps the two from seesawing.
    const Sheet<Year> before = state.pressure;
    Transport<float>(grid, waves).relax(Sheet<Year>(grid.size(), 1), lows, stage.sweeps, state.pressure);
    for (std::size_t cell = 0; cell < grid.size(); ++cell)
        state.pressure[cell] = blend(before[cell], state.pressure[cell], 0.6F);
}

}  // namespace

void blow_winds(const ClimateInputs& stage, Circulation& state) {
    const Setting& setting = stage.setting;
    const ClimateConstants& fitted = setting.constants;
    const AirGrid& grid = stage.ground.grid;

    if (!setting.faces_star) place_belts(stage, state);

    const Sheet<float> depth = grid.sheet([&](const Place& at) {
        return std::exp(-std::max(stage.ground.ridge_m[at.cell], 0.0F) / (1000 * fitted.wind_depth_km));
    });
    Sheet<Year> pressure =
        grid.sheet([&](const Place& at) { return belt_pressure(fitted, state.belt_of_row[at.row]); });
    spread_lows(stage, pressure, depth, state);
    for (std::size_t cell = 0; cell < grid.size(); ++cell) pressure[cell] += state.pressure[cell];

    grid.for_each([&](const Place& at) {
        const Response response(fitted.friction * mix(land_roughness, 1.0F, stage.ground.sea_share[at.cell]),
                                setting.spin * grid.sin_lat[at.row]);
        const Year east_slope = grid.eastward_slope(pressure, at);
        const Year north_slope = grid.northward_slope(pressure, at);
        const Year east = -response.down * east_slope - response.along * north_slope;
        const Year north = response.along * east_slope - response.down * north_slope;
        const Year held = setting.weather * std::sqrt(depth[at.cell]) /
                          (1 + sqrt(east * east + north * north) / strongest_wind_m_s);
        state.wind_east_m_s[at.cell] = held * east;
        state.wind_north_m_s[at.cell] = held * north;
    });
}

}  // namespace terrella
