#pragma once

#include "climate/geography.h"
#include "climate/harmonics.h"
#include "climate/setting.h"

namespace terrella {

/// The state of air and sea through the year. Each step below brings its own part into balance with the rest.
struct Circulation {
    Circulation(const AirGrid& grid, const Setting& setting);

    /// As the first guess for the grid with twice the rows.
    void refine(const AirGrid& grid);

    /// The departure from the mean, in kelvins, that would give the same radiation if that were linear.
    Sheet<Harmonics> heat;
    /// The air's temperature, brought down to 0 m, and that on the ground.
    Sheet<Year> air_k, ground_k;
    /// The shares of the land and of the sea that they cover.
    Sheet<Year> snow, sea_ice;

    /// 0 in the equatorial trough, 1 at the subtropical highs and 2 at the subpolar lows.
    std::vector<Year> belt_of_row;
    /// The departure from the belts' pressure.
    Sheet<Year> pressure;
    Sheet<Year> wind_east_m_s, wind_north_m_s;

    /// The gyres flow along its contours.
    Sheet<float> stream;
    Sheet<float> gyre_east_m_s, gyre_north_m_s;
    /// How much warmer the sea, or that nearby, is for its currents.
    Sheet<float> sea_warmth_k;

    /// In a column that reaches down to 0 m.
    Sheet<Year> vapour_mm;
    Sheet<Year> rain_mm_a_day;
};

/// What every step is given.
struct ClimateInputs {
    const Setting& setting;
    const Geography& ground;
    Sheet<Year> sunlight;
    /// How hard each balance is worked at.
    int sweeps;
};

/// 0 in the tropics, and 1 in the westerlies.
inline Year storminess(const Circulation& state, std::size_t row) {
    return smoothstep(0.7F, 1.5F, state.belt_of_row[row]);
}

/// The eastward wind aloft, as a share of its strength.
inline Year jet(const ClimateInputs& stage, const Circulation& state, std::size_t row) {
    return std::copysign(stage.ground.grid.cos_lat[row], stage.setting.spin) * storminess(state, row);
}

void balance_heat(const ClimateInputs& stage, Circulation& state);
void freeze(const ClimateInputs& stage, Circulation& state);
void blow_winds(const ClimateInputs& stage, Circulation& state);
void drive_currents(const ClimateInputs& stage, Circulation& state);
void make_rain(const ClimateInputs& stage, Circulation& state);

}  // namespace terrella
