#include "climate/almanac.h"

#include <cassert>
#include <cstring>
#include <numeric>

#include "climate/frost.h"
#include "climate/temperature.h"

namespace terrella {
namespace {

constexpr int rows = Seasons::rows;
constexpr int columns = 2 * rows;

std::array<float, 4> catmull_rom(float t) {
    const float s = 1 - t;
    return {-0.5F * t * s * s, 1 + t * t * (1.5F * t - 2.5F), 1 + s * s * (1.5F * s - 2.5F),
            -0.5F * t * t * s};
}

/// In half turns, within 1e-7. The C library's would take longer than all the rest of a place's weather.
float angle_of(float y, float x) {
    const float small = std::min(std::abs(x), std::abs(y));
    const float large = std::max({std::abs(x), std::abs(y), 1e-30F});
    // Past 22.5°, measure from the diagonal, which keeps the Taylor series short.
    const bool is_near_diagonal = small > large * 0.41421356F;
    const float t = is_near_diagonal ? (small - large) / (small + large) : small / large;
    const float u = t * t;
    const float head = (1 / 3.0F - u * (1 / 5.0F)) + u * u * (1 / 7.0F - u * (1 / 9.0F));
    const float tail = (1 / 11.0F - u * (1 / 13.0F)) + u * u * (1 / 15.0F);
    float angle = (t - t * u * (head + square(u * u) * tail)) * (1 / pi_f) + (is_near_diagonal ? 0.25F : 0);
    if (std::abs(y) > std::abs(x)) angle = 0.5F - angle;
    return std::copysign(x < 0 ? 1 - angle : angle, y);
}

Field yearly_means(const Field& field) {
    Field means(field.size() / months);
    for (std::size_t cell = 0; cell < means.size(); ++cell)
        means[cell] = std::accumulate(&field[cell * months], &field[cell * months] + months, 0.0F) / months;
    return means;
}

}  // namespace

SeasonsAt::SeasonsAt(Vec3f direction) {
    // Both are a cell too large, so that they are positive, and truncating them rounds down.
    const float down =
        rows * angle_of(std::sqrt(square(direction.x) + square(direction.y)), direction.z) + 0.5F;
    const float across = rows * (angle_of(direction.y, direction.x) + 1) + 0.5F;
    const auto row_weights = catmull_rom(down - to_float(to_int(down)));
    const auto column_weights = catmull_rom(across - to_float(to_int(across)));
    for (std::size_t step = 0; step < 4; ++step) {
        const int row = to_int(down) - 2 + to_int(step);
        const int folded = row < 0 ? -1 - row : std::min(row, 2 * rows - 1 - row);
        int column = (to_int(across) - 2 + columns + (folded == row ? 0 : columns / 2)) % columns;
        for (std::size_t tap = 4 * step; tap < 4 * step + 4; ++tap) {
            cells_[tap] = static_cast<std::uint32_t>(folded * columns + column);
            weights_[tap] = row_weights[step] * column_weights[tap % 4];
            column = column + 1 == columns ? 0 : column + 1;
        }
        row_signs_[step] = folded == row ? 1 : -1;
    }
}

Year SeasonsAt::of(const Field& field) const {
    return sum(field, {1, 1, 1, 1});
}

Year SeasonsAt::component_of(const Field& field) const {
    return sum(field, row_signs_);
}

inline Year SeasonsAt::sum(const Field& field, const std::array<float, 4>& row_signs) const {
    Year total;
    for (std::size_t tap = 0; tap < cells_.size(); ++tap) {
        Year values;
        std::memcpy(values.thirds.data(), &field[std::size_t{cells_[tap]} * months], sizeof values.thirds);
        total += row_signs[tap / 4] * weights_[tap] * values;
    }
    return total;
}

float SeasonsAt::component_of(const float* values, std::size_t stride) const {
    const auto term = [&](std::size_t tap) { return weights_[tap] * values[cells_[tap] * stride]; };
    float total = 0;
    for (std::size_t tap = 0; tap < cells_.size(); tap += 4)
        total += row_signs_[tap / 4] * ((term(tap) + term(tap + 1)) + (term(tap + 2) + term(tap + 3)));
    return total;
}

Almanac::Almanac(const Body& body, Seasons seasons)
    : seasons_(std::move(seasons)),
      yearly_flows_{yearly_means(seasons_.wind_east_m_s), yearly_means(seasons_.wind_north_m_s),
                    yearly_means(seasons_.current_east_m_s), yearly_means(seasons_.current_north_m_s)},
      sea_level_m_(body.sea_level_m()),
      lapse_k_per_m_(lapse_k_per_m(body)),
      kelvin_scale_(true_kelvin_scale(body)),
      year_days_(to_float(body.period_days)),
      sea_freezing_k_(sea_freezing_k(body)) {}

Year Almanac::temperature_k(const SeasonsAt& here, float height_m) const {
    const Year sea_level_k = here.of(seasons_.sea_level_temperature_k);
    return max(sea_level_k - lapse_k_per_m_ * std::max(height_m, sea_level_m_), 0.5F * sea_level_k);
}

Year Almanac::rain_mm_at(const SeasonsAt& here, float gain) const {
    return gain * max(here.of(seasons_.rain_mm), 0);
}

void Almanac::yearly(Layer layer, const Stations& stations, std::span<float> values) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const SeasonsAt here(stations.directions[i]);
        values[i] = layer == Layer::rain ? rain_mm_at(here, stations.rain_gain[i]).mean()
                                         : kelvin_scale_ * temperature_k(here, stations.height_m[i]).mean();
    }
}

void Almanac::weather(int month, const Stations& stations, Weather& weather) const {
    assert(month >= whole_year && month <= months);
    const auto pick = [&](const Year& year) {
        return month == whole_year ? year.mean() : year.by_month()[to_size(month - 1)];
    };
    weather.resize(stations.height_m.size());
    for (std::size_t i = 0; i < stations.height_m.size(); ++i) {
        const SeasonsAt here(stations.directions[i]);
        const auto component = [&](const Field& monthly, const Field& yearly) {
            return month == whole_year ? here.component_of(yearly.data(), 1)
                                       : here.component_of(&monthly[to_size(month - 1)], months);
        };
        const bool is_sea = stations.height_m[i] <= sea_level_m_;
        const Year kelvin = temperature_k(here, stations.height_m[i]);
        const Year rain_mm = rain_mm_at(here, stations.rain_gain[i]);
        const Year snow = is_sea ? sea_ice_cover(kelvin, sea_freezing_k_, year_days_)
                                 : snow_cover(kelvin, rain_mm / 365, year_days_);
        weather.temperature_k[i] = kelvin_scale_ * pick(kelvin);
        weather.rain_mm[i] = pick(rain_mm);
        weather.wind_east_m_s[i] = component(seasons_.wind_east_m_s, yearly_flows_[0]);
        weather.wind_north_m_s[i] = component(seasons_.wind_north_m_s, yearly_flows_[1]);
        weather.current_east_m_s[i] = is_sea ? component(seasons_.current_east_m_s, yearly_flows_[2]) : 0;
        weather.current_north_m_s[i] = is_sea ? component(seasons_.current_north_m_s, yearly_flows_[3]) : 0;
        weather.snow[i] = std::max(pick(snow), smoothstep(-2, 2, stations.ice[i]));
    }
}

void Almanac::koppen(const Stations& stations, std::span<float> classes) const {
    for (std::size_t i = 0; i < classes.size(); ++i) {
        classes[i] = 0;
        if (stations.height_m[i] <= sea_level_m_) continue;
        const SeasonsAt here(stations.directions[i]);
        const Year rain_mm = rain_mm_at(here, stations.rain_gain[i] / months);
        classes[i] = to_float(koppen_class(
            (kelvin_scale_ * temperature_k(here, stations.height_m[i])).by_month(), rain_mm.by_month()));
    }
}

}  // namespace terrella
