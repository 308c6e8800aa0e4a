#pragma once

#include <array>
#include <string_view>

#include "climate/geography.h"
#include "climate/setting.h"

namespace terrella {

/// Twelve months on the air's grid. Each field holds a cell's months side by side, and means what it does in
/// `Weather`.
struct Seasons {
    static constexpr std::size_t rows = 96;
    static constexpr std::size_t values = rows * 2 * rows * months;

    [[nodiscard]] bool empty() const { return rain_mm.empty(); }

    Field sea_level_temperature_k;
    Field rain_mm;
    Field wind_east_m_s, wind_north_m_s;
    Field current_east_m_s, current_north_m_s;

    friend bool operator==(const Seasons&, const Seasons&) = default;
};

/// By their names in a world file.
inline constexpr std::array<std::pair<std::string_view, Field Seasons::*>, 6> season_fields{{
    {"monthly_sea_level_temperature_k", &Seasons::sea_level_temperature_k},
    {"monthly_rain_mm", &Seasons::rain_mm},
    {"monthly_wind_east_m_s", &Seasons::wind_east_m_s},
    {"monthly_wind_north_m_s", &Seasons::wind_north_m_s},
    {"monthly_current_east_m_s", &Seasons::current_east_m_s},
    {"monthly_current_north_m_s", &Seasons::current_north_m_s},
}};

/// Runs the model. `ground` has `Seasons::rows`, or half as many if it has no more detail. `patience`
/// multiplies its rounds, to show that they are enough.
Seasons settle_seasons(const Setting& setting, const Geography& ground, int patience = 1);

}  // namespace terrella
