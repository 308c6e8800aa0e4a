// An energy balance with land and sea (North, Mengel and Short 1983), to which winds and currents are added:
//
//     capacity · ∂T/∂t + radiation · T + wind · ∇T − ∇ · (mixing ∇T) = starlight + heat from currents

#include "climate/circulation.h"
#include "climate/transport.h"

namespace terrella {
namespace {

using Place = AirGrid::Place;

constexpr float clear_albedo = 0.24F;
/// The rest of what is absorbed over the sea warms the water first.
constexpr float absorbed_in_air = 0.25F;
/// Ice is a blanket, but has cracks.
constexpr float coupling_through_ice = 0.06F;

Sheet<Year> absorbed_w_m2(const ClimateInputs& stage, const Circulation& state) {
    const Setting& setting = stage.setting;
    const ClimateConstants& fitted = setting.constants;
    return stage.ground.grid.sheet([&](const Place& at) {
        const float low_sun = setting.faces_star ? 0 : square(stage.ground.grid.sin_lat[at.row]);
        const Year surface = fitted.snow_albedo * blend(state.snow[at.cell], state.sea_ice[at.cell],
                                                        stage.ground.sea_share[at.cell]);
        // Under a star that never moves, a great storm shades the ground (Yang, Cowan and Abbot 2013).
        const Year storm =
            setting.faces_star ? 0.1F * std::min(setting.wetness, 1.0F) * min(stage.sunlight[at.cell], 4) : 0;
        const Year albedo =
            clear_albedo + setting.weather * max(fitted.low_sun_albedo * low_sun + surface, storm);
        return setting.starlight_w_m2 * stage.sunlight[at.cell] * (1 - albedo);
    });
}

Transport<float> transport_of(const ClimateInputs& stage, const Circulation& state) {
    const ClimateConstants& fitted = stage.setting.constants;
    const float carried = fitted.heat_carried_w_m2_k * stage.setting.heat_carrying;
    const auto motion = stage.ground.grid.sheet([&](const Place& at) {
        return Motion<float>{
            carried * (state.wind_east_m_s[at.cell] + fitted.heat_jet_m_s * jet(stage, state, at.row)).mean(),
            carried * state.wind_north_m_s[at.cell].mean(),
            fitted.heat_mixing_w_m2_k * stage.setting.heat_mixing};
    });
    return {stage.ground.grid, motion};
}

/// What currents bring, and what each month's wind brings beyond the year's. It sums to nothing.
Sheet<Year> brought_w_m2(const ClimateInputs& stage, const Circulation& state) {
    const ClimateConstants& fitted = stage.setting.constants;
    const AirGrid& grid = stage.ground.grid;
    const float carried =
        fitted.monthly_wind_heat * fitted.heat_carried_w_m2_k * std::min(stage.setting.heat_carrying, 1.0F);
    // Thin air can take only so much from the sea.
    const float coupling = fitted.sea_coupling_w_m2_k * std::min(stage.setting.air_mass, 1.0F);
    Sheet<Year> brought = grid.sheet([&](const Place& at) {
        const Year& east = state.wind_east_m_s[at.cell];
        const Year& north = state.wind_north_m_s[at.cell];
        const Year leaving = (east - east.mean()) * grid.eastward_slope(state.air_k, at) +
                             (north - north.mean()) * grid.northward_slope(state.air_k, at);
        const float open = stage.ground.sea_share[at.cell] * (1 - 0.5F * state.sea_ice[at.cell].mean());
        return open * coupling * state.sea_warmth_k[at.cell] - softly_limited(carried * leaving, 200);
    });
    const Year mean_w_m2 = grid.mean(brought);
    for (Year& cell : brought) cell += -mean_w_m2;
    return brought;
}

/// Multiplying a temperature by this gives the W/m² that a store of that many MJ/m² a kelvin takes up.
Harmonics storing(const Setting& setting, float mj_m2_k) {
    return Harmonics::change(2 * pi_f * 1e6F * mj_m2_k / (86400 * setting.year_days));
}

void spread_heat(const ClimateInputs& stage, const Sheet<Year>& absorbed, float mean_w_m2,
                 Circulation& state) {
    const Setting& setting = stage.setting;
    const ClimateConstants& fitted = setting.constants;
    const AirGrid& grid = stage.ground.grid;
    const float radiation = setting.radiation_power * mean_w_m2 / setting.mean_k;
    const Harmonics on_land = storing(setting, fitted.land_store_mj_m2_k * (0.2F + 0.8F * setting.air_mass));
    const Harmonics in_sea = storing(setting, fitted.sea_store_mj_m2_k);
    const Sheet<Year> brought = brought_w_m2(stage, state);

    Sheet<Harmonics> loss(grid.size()), supply(grid.size());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const float sea = stage.ground.sea_share[cell];
        const float ice = state.sea_ice[cell].mean();
        const float coupling = fitted.sea_coupling_w_m2_k * mix(1.0F, coupling_through_ice, ice);
        // The sea is a store behind a resistance. This is the share of its heating that it passes on.
        const Harmonics passed = coupling / (coupling + in_sea);
        const float in_water = sea * (1 - absorbed_in_air) * (1 - ice);
        loss[cell] = radiation + on_land + sea * (passed * in_sea);
        supply[cell] = (1 - in_water + in_water * passed) * Harmonics::of(absorbed[cell] - mean_w_m2) +
                       Harmonics::of(brought[cell]);
    }
    transport_of(stage, state).relax(loss, supply, stage.sweeps, state.heat);

    // What converging winds seem to gain or lose, they return aloft.
    const float gained =
        grid.mean(grid.sheet([&](const Place& at) { return float{state.heat[at.cell].real[0]}; }));
    for (Harmonics& heat : state.heat) heat.real[0] -= gained;
}

/// Ice that is there from the start keeps its own edge below freezing, if it can.
void chill_given_ice(const ClimateInputs& stage, Sheet<Year>& air_k) {
    if (!stage.setting.ice_edge_rad) return;
    const AirGrid& grid = stage.ground.grid;
    const float edge_deg = degrees(*stage.setting.ice_edge_rad);
    const std::vector<Year> row_k = grid.row_means(air_k);
    const std::size_t row = std::min(to_size(radians(90 - edge_deg) / grid.step_rad), grid.rows / 2);
    const float edge_k = (row_k[row] + row_k[grid.rows - 1 - row]).mean() / 2;
    const float chill_k = std::clamp(edge_k - 262, 0.0F, 18.0F) * smoothstep(90, 84, edge_deg);
    grid.for_each([&](const Place& at) {
        air_k[at.cell] +=
            -chill_k * smoothstep(edge_deg - 32, edge_deg + 4, degrees(std::abs(grid.lat_rad[at.row])));
    });
}

/// How much of the lowest air has lately been over open water.
Sheet<float> sea_air_share(const ClimateInputs& stage, const Circulation& state) {
    constexpr float renewal_a_day = 8, breezes_rad2_a_day = 5e-4F;
    const AirGrid& grid = stage.ground.grid;
    const float rad_a_day = stage.setting.rad_a_day();
    const auto motion = grid.sheet([&](const Place& at) {
        return Motion<float>{rad_a_day * state.wind_east_m_s[at.cell].mean(),
                             rad_a_day * state.wind_north_m_s[at.cell].mean(), breezes_rad2_a_day};
    });
    Sheet<float> loss(grid.size()), supply(grid.size()), share(grid.size());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const float sea = stage.ground.sea_share[cell];
        share[cell] = sea * (1 - state.sea_ice[cell].mean());
        supply[cell] = renewal_a_day * share[cell];
        loss[cell] = renewal_a_day * sea + (1 - sea) / stage.setting.constants.sea_air_days;
    }
    Transport<float>(grid, motion).relax(loss, supply, 4, share);
    return share;
}

/// How much warmer the water is than the air above it. It has its current's warmth, and lags the seasons.
Year water_excess_k(const ClimateInputs& stage, const Circulation& state, std::size_t cell) {
    const ClimateConstants& fitted = stage.setting.constants;
    const Harmonics following =
        fitted.sea_coupling_w_m2_k /
        (fitted.sea_coupling_w_m2_k + storing(stage.setting, fitted.sea_store_mj_m2_k));
    return ((following - 1) * Harmonics::of(state.air_k[cell])).year() +
           fitted.current_felt * state.sea_warmth_k[cell];
}

/// How much warmer than the air at its height the land is.
Year land_excess_k(const ClimateInputs& stage, const Circulation& state, const Year& net_w_m2,
                   std::size_t cell) {
    const ClimateConstants& fitted = stage.setting.constants;
    const Year& light = stage.sunlight[cell];
    const Year rain =
        stage.setting.wetness * blend(state.rain_mm_a_day[cell], state.rain_mm_a_day[cell].delayed(), 0.4F);
    return fitted.ground_heating_k / 100 * net_w_m2 -
           fitted.rain_cooling_k * (rain / (rain + 3) - 0.25F) * min(light, 1.5F);
}

}  // namespace

void balance_heat(const ClimateInputs& stage, Circulation& state) {
    const Setting& setting = stage.setting;
    const AirGrid& grid = stage.ground.grid;
    const Sheet<Year> absorbed = absorbed_w_m2(stage, state);
    const float mean_w_m2 = grid.mean(absorbed).mean();
    spread_heat(stage, absorbed, mean_w_m2, state);

    // Even the darkest ground has some heat from below.
    constexpr float least_radiation = 0.002F;
    const float power = setting.radiation_power;
    Sheet<Year> net_w_m2(grid.size());
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Year radiation = max(1 + state.heat[cell].year() * (power / setting.mean_k), least_radiation);
        state.air_k[cell] = setting.mean_k * raised(radiation, 1 / power);
        net_w_m2[cell] = absorbed[cell] - mean_w_m2 * radiation;
    }
    chill_given_ice(stage, state.air_k);
    const Sheet<float> sea_air = sea_air_share(stage, state);
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        const Year excess_k =
            (1 - stage.ground.sea_share[cell]) * land_excess_k(stage, state, net_w_m2[cell], cell) +
            setting.constants.sea_air_share * sea_air[cell] * water_excess_k(stage, state, cell);
        state.ground_k[cell] = max(state.air_k[cell] + setting.weather * excess_k -
                                       setting.lapse_k_per_m * stage.ground.ground_m[cell],
                                   0.5F * state.air_k[cell]);
    }
    // The greenhouse sets the mean; all of the above only shares it out.
    const float scale = setting.mean_k / grid.mean(state.ground_k).mean();
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        state.air_k[cell] = scale * state.air_k[cell];
        state.ground_k[cell] = scale * state.ground_k[cell];
    }
}

}  // namespace terrella
