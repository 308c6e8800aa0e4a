#include "climate/seasons.h"

#include "climate/circulation.h"

namespace terrella {
namespace {

using Place = AirGrid::Place;

/// The surface drifts at this share of the wind's speed.
constexpr float wind_drift = 0.02F;
/// Even the wettest air can give only so much.
constexpr float most_rain_mm_a_day = 25;

Sheet<Year> sunlight_on(const AirGrid& grid, const Setting& setting) {
    Year light;
    return grid.sheet([&](const Place& at) {
        const std::size_t column = at.cell % grid.columns;
        if (column == 0 || setting.faces_star)
            light = setting.sunlight.at(grid.lat_rad[at.row], grid.lon_rad(column));
        return light;
    });
}

void run_rounds(const Setting& setting, const Geography& ground, int rounds, int sweeps, Circulation& state) {
    const ClimateInputs stage{setting, ground, sunlight_on(ground.grid, setting), sweeps};
    for (int round = 0; round < rounds; ++round) {
        balance_heat(stage, state);
        blow_winds(stage, state);
        make_rain(stage, state);
        if (ground.grid.rows == Seasons::rows) break;
        drive_currents(stage, state);
        freeze(stage, state);
    }
}

template <class Value>
Field flattened(const AirGrid& grid, const Value& value) {
    Sheet<Year> years = grid.sheet([&](const Place& at) { return Year(value(at.cell)); });
    if (grid.rows < Seasons::rows) years = grid.doubled(years);
    Field field(Seasons::values);
    for (std::size_t cell = 0; cell < years.size(); ++cell)
        std::ranges::copy(years[cell].by_month(), &field[cell * months]);
    return field;
}

}  // namespace

Seasons settle_seasons(const Setting& setting, const Geography& ground, int patience) {
    // What is slow to settle is also broad, and so is settled on coarser grids.
    const bool is_fine = ground.grid.rows == Seasons::rows;
    const Geography middling = is_fine ? ground.halved() : ground;
    const Geography coarse = middling.halved();
    Circulation state(coarse.grid, setting);

    run_rounds(setting, coarse, 14 * patience, 8, state);
    state.refine(coarse.grid);
    run_rounds(setting, middling, 4 * patience, 8, state);
    if (is_fine) {
        state.refine(middling.grid);
        run_rounds(setting, ground, 1, 8, state);
    }

    const auto sheet = [&](const auto& value) { return flattened(ground.grid, value); };
    const auto current = [&](const Sheet<float>& gyre, const Sheet<Year>& wind) {
        return sheet([&](std::size_t cell) {
            return gyre[cell] + wind_drift * wind[cell] * (1 - state.sea_ice[cell]);
        });
    };
    return {sheet([&](std::size_t cell) {
                return state.ground_k[cell] + setting.lapse_k_per_m * ground.ground_m[cell];
            }),
            sheet([&](std::size_t cell) {
                const Year rain = setting.wetness * state.rain_mm_a_day[cell];
                return 365 * rain / sqrt(1 + square(rain / most_rain_mm_a_day));
            }),
            sheet([&](std::size_t cell) { return state.wind_east_m_s[cell]; }),
            sheet([&](std::size_t cell) { return state.wind_north_m_s[cell]; }),
            current(state.gyre_east_m_s, state.wind_east_m_s),
            current(state.gyre_north_m_s, state.wind_north_m_s)};
}

}  // namespace terrella
