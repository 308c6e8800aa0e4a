#include "climate/frost.h"

#include "climate/circulation.h"

namespace terrella {
namespace {

constexpr float melting_k = 273.15F;
constexpr float snow_melt_mm_a_degree_day = 4;
/// The depths, as water, that hide half of the ground and of the sea.
constexpr float half_snow_mm = 12;
constexpr float half_ice_mm = 250;

/// The cover given by a store that gains `gain_mm` each month, and cannot go below nothing.
Year cover_of(const Year& gain_mm, float half_mm) {
    const Monthly gains = gain_mm.by_month();
    if (std::ranges::max(gains) <= 0) return 0;
    // A surplus piles up over the years.
    float store_mm = 4 * months * std::max(gain_mm.mean(), 0.0F);
    for (const float gain : gains) store_mm = std::max(store_mm + gain, 0.0F);
    Monthly ends{};
    for (std::size_t month = 0; month < months; ++month) {
        store_mm = std::max(store_mm + gains[month], 0.0F);
        ends[month] = store_mm;
    }
    const Year cover = Year(ends) / (Year(ends) + half_mm);
    return 0.5F * (cover + cover.delayed());
}

}  // namespace

Year snow_cover(const Year& temperature_k, const Year& rain_mm_a_day, float year_days) {
    // Some days of a month are colder than its mean, and some warmer.
    const Year fall = rain_mm_a_day * smoothstep(melting_k + 5, melting_k - 5, temperature_k);
    const Year thaw_k = max(temperature_k - melting_k + 3, 0);
    return cover_of(year_days / months * (fall - snow_melt_mm_a_degree_day * thaw_k * thaw_k / (thaw_k + 6)),
                    half_snow_mm);
}

Year sea_ice_cover(const Year& temperature_k, float freezing_k, float year_days) {
    // Heat from the water below holds off the first few degrees of frost, and thick ice grows slowly.
    const Year frost_k = freezing_k - 2 - temperature_k;
    return cover_of(year_days / months * (1.5F * softly_limited(max(frost_k, 0), 20) + 6 * min(frost_k, 0)),
                    half_ice_mm);
}

void freeze(const ClimateInputs& stage, Circulation& state) {
    const Setting& setting = stage.setting;
    const AirGrid& grid = stage.ground.grid;
    grid.for_each([&](const AirGrid::Place& at) {
        const float sea = stage.ground.sea_share[at.cell];
        const float capped =
            setting.ice_edge_rad
                ? saturate((std::abs(grid.lat_rad[at.row]) - *setting.ice_edge_rad) / grid.step_rad + 0.5F)
                : 0;
        const Year snow = sea < 1
                              ? snow_cover(state.ground_k[at.cell],
                                           setting.wetness * state.rain_mm_a_day[at.cell], setting.year_days)
                              : 0;
        state.snow[at.cell] = max(snow, capped);
        state.sea_ice[at.cell] =
            max(sea_ice_cover(state.air_k[at.cell], setting.sea_freezing_k, setting.year_days), capped);
    });
}

}  // namespace terrella
