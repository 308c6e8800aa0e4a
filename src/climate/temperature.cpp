#include "climate/temperature.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "body/derive.h"
#include "sphere/fields.h"

namespace terrella {
namespace {

constexpr float earth_mean_k = 288;

float legendre_2(float x) {
    return 1.5F * x * x - 0.5F;
}

double working_mean_k(const Body& body) {
    return held_temperature_k(body) / true_kelvin_scale(body);
}

}  // namespace

double mean_temperature_k(const Body& body, const Warn& warn) {
    const double physical_k = physical_temperature_k(body);
    const double held_k = held_temperature_k(body);
    if (held_k != physical_k) {
        const ClassKind& kind = kind_of(body.planet_class);
        const bool blames_class =
            held_k == std::clamp(physical_k, kind.temperature_k.low, kind.temperature_k.high);
        const Range band = blames_class ? kind.temperature_k : body.subtype_row().temperature_k;
        const std::string_view limit = blames_class ? "class" : "subtype";
        warn(fmt::format(
            "its star, orbit and air give a mean temperature of {:.0f} K, outside the {:.0f} to {:.0f} K "
            "of the {} {}; clamped to {:.0f} K. Move it {} the star, or change its {}",
            physical_k, band.low, band.high, limit, blames_class ? kind.name : body.subtype_row().name,
            held_k, physical_k > held_k ? "away from" : "towards", limit));
    }
    return held_k;
}

float true_kelvin_scale(const Body& body) {
    return body.weathered().liquid >= Liquid::ammonia ? to_float(held_temperature_k(body)) / earth_mean_k : 1;
}

float lapse_k_per_m(const Body& body) {
    const double warmth = working_mean_k(body) / earth_mean_k;
    const double air = std::min(std::sqrt(body.pressure_atm), 1.0);
    return to_float(0.0055 * std::min(body.gravity_g, 1.5) * air * warmth);
}

void restore_mean_temperature(const Body& body, const Field& height_m, Field& sea_level_k) {
    const float lapse = lapse_k_per_m(body);
    const float floor_m = body.sea_level_m();
    double sum_k = 0;
    for (std::size_t cell = 0; cell < height_m.size(); ++cell) {
        sum_k += sea_level_k[cell] - lapse * std::max(height_m[cell], floor_m);
    }
    const auto shift_k = to_float(working_mean_k(body) - sum_k / to_double(height_m.size()));
    for (float& kelvin : sea_level_k) kelvin += shift_k;
}

Field sea_level_temperature(const Grid& grid, const Body& body, double mean_k, const Field& latitude_deg,
                            const Field& ground_m, const Field& volcanism) {
    // Yearly sunlight varies as P2(cos tilt) × P2(sin latitude) (North et al. 1981), and air evens it out.
    const float tilt_share = legendre_2(std::cos(radians(to_float(body.axial_tilt_deg)))) / 0.763F;
    const float air_share = 1.6F / (1 + 0.6F * std::sqrt(to_float(body.pressure_atm)));
    const float scale = to_float(mean_k) / earth_mean_k;
    const float contrast_k = 26 * tilt_share * air_share * scale;

    const auto by_latitude_k = [&](float lat_deg) {
        return -contrast_k * legendre_2(std::sin(radians(lat_deg)));
    };

    // Ice throws back sunlight, and so keeps its own edge below freezing if it can.
    const float edge_deg = to_float(body.polar_ice_lat_deg);
    const float chill_k = std::clamp(to_float(mean_k) + by_latitude_k(edge_deg) - 262, 0.0F, 18.0F) *
                          smoothstep(90, 84, edge_deg);
    Field kelvin = make_field(grid, [&](std::size_t cell) {
        return by_latitude_k(latitude_deg[cell]) + 6 * scale * volcanism[cell] -
               chill_k * smoothstep(edge_deg - 32, edge_deg + 4, std::abs(latitude_deg[cell]));
    });
    restore_mean_temperature(body, ground_m, kelvin);
    return kelvin;
}

}  // namespace terrella
