// The wind's curl turns gyres, which the planet's spin crowds against their western shores (Stommel 1948).
// They carry warmth from one latitude to another. Cold water wells up in the east of a tropical ocean, and
// overturning brings warm water to the east of a subpolar one.

#include "climate/circulation.h"
#include "climate/transport.h"

namespace terrella {
namespace {

using Place = AirGrid::Place;

/// Bottom friction, as the width in radians that it gives a boundary current on Earth.
constexpr float friction = 0.04F;
constexpr float open_sea_drag = 0.5F, land_drag = 3000;
/// A current that circles the planet, relative to the wind that drives it.
constexpr float circling_speed = 0.03F;
constexpr float eddy_mixing_m2_s = 4000;
constexpr float deep_water_k = 277;

struct MeanWind {
    Sheet<float> east_m_s, north_m_s;
};

Sheet<float> yearly(const Sheet<Year>& years) {
    Sheet<float> means(years.size());
    std::ranges::transform(years, means.begin(), &Year::mean);
    return means;
}

void turn_gyres(const ClimateInputs& stage, const MeanWind& wind, Circulation& state) {
    const AirGrid& grid = stage.ground.grid;
    const Sheet<float>& sea = stage.ground.sea_share;
    const std::vector<float> row_sea = grid.row_means(sea);
    const std::vector<float> row_wind_m_s = grid.row_means(wind.east_m_s);
    // With no shore in its way, a parallel's mean wind drives a ring of water and no gyre.
    const auto ring_wind_m_s = [&](const Place& at) {
        return smoothstep(0.88F, 0.99F, row_sea[at.row]) * row_wind_m_s[at.row];
    };
    const Sheet<float> westward = grid.sheet([&](const Place& at) { return -wind.east_m_s[at.cell]; });
    Sheet<float> clockwise = grid.sheet([&](const Place& at) {
        return -1e-3F * stage.setting.constants.gyre_strength * sea[at.cell] *
               grid.divergence(wind.north_m_s, westward, at);
    });
    const std::vector<float> row_clockwise = grid.row_means(clockwise);
    grid.for_each([&](const Place& at) {
        clockwise[at.cell] -= smoothstep(0.88F, 0.99F, row_sea[at.row]) * row_clockwise[at.row];
    });

    const Sheet<float> drag = grid.sheet(
        [&](const Place& at) { return open_sea_drag + land_drag * square(square(1 - sea[at.cell])); });
    const auto waves = grid.sheet([&](const Place& at) {
        return Motion<float>{-stage.setting.spin * grid.cos_lat[at.row], 0, friction};
    });
    Transport<float>(grid, waves).relax(drag, clockwise, stage.sweeps, state.stream);
    grid.for_each([&](const Place& at) {
        state.gyre_east_m_s[at.cell] =
            sea[at.cell] * (circling_speed * ring_wind_m_s(at) - grid.northward_slope(state.stream, at));
        state.gyre_north_m_s[at.cell] = sea[at.cell] * grid.eastward_slope(state.stream, at);
    });
}

/// 1 at an ocean's eastern shore, and dying away from it. A backward spin makes that the western.
Sheet<float> easternness(const ClimateInputs& stage) {
    const AirGrid& grid = stage.ground.grid;
    // An island is a weaker shore than a continent.
    const Sheet<float> land =
        grid.sheet([&](const Place& at) { return 12 * square(1 - stage.ground.sea_share[at.cell]); });
    const Sheet<float> loss = grid.sheet(
        [&](const Place& at) { return land[at.cell] + 1 / stage.setting.constants.eastern_reach_rad; });
    const Motion<float> westwards{std::copysign(1.0F, -stage.setting.spin), 0, 0.004F};
    Sheet<float> share(grid.size());
    Transport<float>(grid, Sheet<Motion<float>>(grid.size(), westwards))
        .relax(loss, land, stage.sweeps, share);
    return share;
}

/// Trade winds stir the cold water up, and most where they blow towards the equator and so drive the surface
/// offshore.
float upwelling_a_day(const ClimateInputs& stage, const MeanWind& wind, const Place& at) {
    const float poleward = std::clamp(8 * stage.ground.grid.sin_lat[at.row], -1.0F, 1.0F);
    const float trade_m_s = 1 - std::copysign(0.5F, stage.setting.spin) * wind.east_m_s[at.cell] -
                            poleward * wind.north_m_s[at.cell];
    return stage.setting.weather * stage.setting.constants.upwelling / 1000 *
           stage.ground.sea_share[at.cell] * std::max(trade_m_s, 0.0F);
}

/// How much overturning warms the open sea near freezing. It needs shores to run between.
Sheet<float> overturning_k(const ClimateInputs& stage, const std::vector<float>& row_k,
                           const Sheet<float>& eastern) {
    const ClimateConstants& fitted = stage.setting.constants;
    const AirGrid& grid = stage.ground.grid;
    const Sheet<float>& sea = stage.ground.sea_share;
    const std::vector<float> row_sea = grid.row_means(sea);
    Sheet<float> open = sea;
    Transport<float>(grid, Sheet<Motion<float>>(grid.size(), {0, 0, 0.015F}))
        .relax(Sheet<float>(grid.size(), 1), sea, stage.sweeps, open);
    return grid.sheet([&](const Place& at) {
        const float walled = square(eastern[at.cell]) * std::min(2 * (1 - row_sea[at.row]), 1.0F);
        const float subpolar = bump((row_k[at.row] - stage.setting.sea_freezing_k + 3) / 14);
        // It can bring no water warmer than the tropics have.
        const float tropical = smoothstep(
            0, 28, row_k[grid.rows / 2] + row_k[grid.rows / 2 - 1] - 2 * stage.setting.sea_freezing_k - 20);
        // The water has cooled and sunk before it reaches a pole.
        const float afloat = smoothstep(0.15F, 0.35F, grid.cos_lat[at.row]);
        return mix(fitted.open_overturning_k, fitted.overturning_k, walled) * subpolar * tropical * afloat *
               sea[at.cell] * smoothstep(0.4F, 0.8F, open[at.cell]);
    });
}

void carry_warmth(const ClimateInputs& stage, const MeanWind& wind, Circulation& state) {
    const Setting& setting = stage.setting;
    const AirGrid& grid = stage.ground.grid;
    const std::vector<float> row_k = grid.row_means(yearly(state.air_k));
    const Sheet<float> water_k =
        grid.sheet([&](const Place& at) { return std::max(row_k[at.row], setting.sea_freezing_k - 12); });
    const Sheet<float> eastern = easternness(stage);
    const Sheet<float> overturned_k = overturning_k(stage, row_k, eastern);
    const float rad_a_day = setting.rad_a_day();
    const auto motion = grid.sheet([&](const Place& at) {
        return Motion<float>{rad_a_day * state.gyre_east_m_s[at.cell],
                             rad_a_day * state.gyre_north_m_s[at.cell],
                             eddy_mixing_m2_s * rad_a_day / setting.radius_m};
    });
    Sheet<float> loss(grid.size()), supply(grid.size());
    grid.for_each([&](const Place& at) {
        const float upwelling = eastern[at.cell] * upwelling_a_day(stage, wind, at);
        const float colder_k = std::clamp(water_k[at.cell] - deep_water_k, 0.0F, 26.0F);
        loss[at.cell] = 1 / setting.constants.current_heat_days + upwelling;
        supply[at.cell] = setting.weather * loss[at.cell] * overturned_k[at.cell] - upwelling * colder_k -
                          motion[at.cell].north * grid.northward_slope(water_k, at);
    });
    Transport<float>(grid, motion).relax(loss, supply, stage.sweeps, state.sea_warmth_k);
}

/// Sea air reaches a little way inland, and brings its sea's warmth.
void reach_ashore(const ClimateInputs& stage, Circulation& state) {
    const AirGrid& grid = stage.ground.grid;
    const auto hold = [&](const Place& at) { return 40 * square(stage.ground.sea_share[at.cell]); };
    const Sheet<float> loss = grid.sheet([&](const Place& at) { return 1 + hold(at); });
    const Sheet<float> supply =
        grid.sheet([&](const Place& at) { return hold(at) * state.sea_warmth_k[at.cell]; });
    const Motion<float> breezes{
        0, 0, square(1000 * stage.setting.constants.sea_air_reach_km / stage.setting.radius_m)};
    Transport<float>(grid, Sheet<Motion<float>>(grid.size(), breezes))
        .relax(loss, supply, stage.sweeps, state.sea_warmth_k);
}

}  // namespace

void drive_currents(const ClimateInputs& stage, Circulation& state) {
    const MeanWind wind{yearly(state.wind_east_m_s), yearly(state.wind_north_m_s)};
    turn_gyres(stage, wind, state);
    carry_warmth(stage, wind, state);
    reach_ashore(stage, state);
}

}  // namespace terrella
