#include "climate/setting.h"

#include "body/derive.h"
#include "body/units.h"
#include "climate/ice.h"
#include "climate/temperature.h"

namespace terrella {
namespace {

constexpr float earth_starlight_w_m2 = 340;
constexpr float earth_absorbed_w_m2 = 238;
constexpr float earth_greenhouse_gain = 1.63F;

}  // namespace

Setting::Setting(const Body& body, const ClimateConstants& fitted)
    : constants(fitted),
      sunlight(body),
      faces_star(terrella::faces_star(body)),
      year_days(to_float(body.period_days)),
      radius_m(to_float(body.radius_m())),
      spin(std::clamp(to_float(24 / body.day_hours), -12.0F, 12.0F)),
      mean_k(working_mean_k(body)),
      lapse_k_per_m(terrella::lapse_k_per_m(body) * fitted.lapse_k_per_km /
                    ClimateConstants().lapse_k_per_km),
      starlight_w_m2(earth_starlight_w_m2 * std::pow(mean_k / earth_mean_k, 4.0F) * earth_greenhouse_gain /
                     to_float(greenhouse_gain(body))),
      air_mass(std::min(to_float(body.pressure_atm / body.gravity_g), 100.0F)),
      weather(smoothstep(0, 0.08F, to_float(body.pressure_atm))),
      wetness(kind_of(body.planet_class).wetness * body.weathered().wetness *
              kind_of(body.hydrosphere).wetness * weather),
      sea_freezing_k(terrella::sea_freezing_k(body)) {
    // Bare ground is a black body. Vapour, which grows with warmth, flattens that curve.
    radiation_power = mix(4.0F, fitted.radiation_w_m2_k * earth_mean_k / earth_absorbed_w_m2,
                          smoothstep(0, 0.5F, air_mass));

    // The slower the ground turns, the further air gets from the equator before it is bent aside (Held and
    // Hou 1980).
    const float slowness = to_float(earth_radius_m) / (radius_m * std::abs(spin));
    cell_rad = std::atan(std::tan(radians(fitted.cell_edge_deg)) * std::pow(slowness, 0.7F));
    westerly_rad = cell_rad * fitted.westerly_width_deg / fitted.cell_edge_deg;
    // On a locked world all winds blow towards the star and return aloft, which is a kind of mixing.
    const float thickness = std::pow(air_mass, air_mass < 1 ? 0.6F : 0.75F);
    heat_carrying = faces_star ? 0 : thickness;
    const float stirring = faces_star ? 6 : std::clamp(std::pow(slowness, 0.45F), 0.4F, 4.0F);
    // A subtype with more or less ice sends little or much heat to its poles.
    heat_mixing = thickness * stirring * std::exp(is_glacial(body) ? 0 : body.weathered().ice_deg / 40);
    // Vapour grows by 6.5 % a kelvin, but the energy to evaporate it does not, and rain grows by about half
    // of that.
    wetness *= std::exp(-0.03F * std::clamp(mean_k - earth_mean_k, -15.0F, 25.0F));
    if (body.given.contains("polar_ice_lat") || is_glacial(body))
        ice_edge_rad = radians(to_float(body.polar_ice_lat_deg));
}

}  // namespace terrella
