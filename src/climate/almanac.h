#pragma once

#include "climate/seasons.h"

namespace terrella {

/// Reads the fields of `Seasons` at one place, bicubically.
class SeasonsAt {
public:
    explicit SeasonsAt(Vec3f direction);

    [[nodiscard]] Year of(const Field& field) const;

    /// A wind or current, as of the compass here.
    [[nodiscard]] Year component_of(const Field& field) const;
    /// The same from one value for each cell.
    [[nodiscard]] float component_of(const float* values, std::size_t stride) const;

private:
    [[nodiscard]] Year sum(const Field& field, const std::array<float, 4>& row_signs) const;

    std::array<std::uint32_t, 16> cells_;
    std::array<float, 16> weights_;
    /// Past a pole, east and north are reversed.
    std::array<float, 4> row_signs_;
};

/// Places, and the ground at each.
struct Stations {
    Points directions;
    Field height_m;
    /// `Climate::rain_gain` and `Surface::ice`.
    Field rain_gain, ice;
};

/// A world's months at any place, given the ground there.
class Almanac {
public:
    Almanac(const Body& body, Seasons seasons);

    void weather(int month, const Stations& stations, Weather& weather) const;
    /// Temperature or rain alone, as `weather` gives them for the whole year.
    void yearly(Layer layer, const Stations& stations, std::span<float> values) const;
    void koppen(const Stations& stations, std::span<float> classes) const;

private:
    /// Before `true_kelvin_scale`.
    [[nodiscard]] Year temperature_k(const SeasonsAt& here, float height_m) const;
    [[nodiscard]] Year rain_mm_at(const SeasonsAt& here, float gain) const;

    Seasons seasons_;
    /// The means of the wind to the east and north, and then of the current.
    std::array<Field, 4> yearly_flows_;
    float sea_level_m_, lapse_k_per_m_, kelvin_scale_, year_days_, sea_freezing_k_;
};

}  // namespace terrella
