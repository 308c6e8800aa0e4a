#include "climate/temperature.h"

#include <fmt/format.h>

#include <cmath>

#include "base/numbers.h"
#include "body/derive.h"
#include "climate/constants.h"

namespace terrella {

double mean_temperature_k(const Body& body, const Warn& warn) {
    const double physical_k = physical_temperature_k(body);
    const Range allowed = body.subtype_row().temperature_k;
    const double held_k = std::clamp(physical_k, allowed.low, allowed.high);
    if (held_k != physical_k) {
        const ClassKind& kind = kind_of(body.planet_class);
        const bool blames_class =
            held_k == std::clamp(physical_k, kind.temperature_k.low, kind.temperature_k.high);
        const Range band = blames_class ? kind.temperature_k : allowed;
        const std::string_view limit = blames_class ? "class" : "subtype";
        const bool is_given = body.given.contains("temperature_k");
        const std::string move =
            fmt::format("Move it {} the star, or change", physical_k > held_k ? "away from" : "towards");
        const std::string advice =
            blames_class && !body.given.contains("planet_class")
                ? "That class was only the likeliest; to keep the temperature, give it another"
                : fmt::format("{} its {}", is_given ? "Change" : move, limit);
        warn(fmt::format(
            "{} a mean temperature of {:.0f} K, outside the {:.0f} to {:.0f} K "
            "of the {} {}; clamped to {:.0f} K. {}",
            is_given ? "it is given" : "its star, orbit and air give", physical_k, band.low, band.high, limit,
            blames_class ? kind.name : body.subtype_row().name, held_k, advice));
    }
    return held_temperature_k(body);
}

float true_kelvin_scale(const Body& body) {
    return body.weathered().liquid >= Liquid::ammonia
               ? to_float(held_temperature_k(body) - body.warmth_k) / earth_mean_k
               : 1;
}

float working_mean_k(const Body& body) {
    return to_float(held_temperature_k(body)) / true_kelvin_scale(body);
}

float sea_freezing_k(const Body& body) {
    return body.weathered().liquid == Liquid::brine ? 257 : 271.3F;
}

float lapse_k_per_m(const Body& body) {
    const double warmth = working_mean_k(body) / earth_mean_k;
    const double air = std::min(std::sqrt(body.pressure_atm), 1.0);
    return to_float(ClimateConstants().lapse_k_per_km / 1000 * std::min(body.gravity_g, 1.5) * air * warmth);
}

}  // namespace terrella
