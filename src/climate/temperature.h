#pragma once

#include "base/error.h"
#include "body/body.h"
#include "sphere/grid.h"

namespace terrella {

/// What starlight, greenhouse and geothermal heat give, held within the class's band with a warning.
double mean_temperature_k(const Body& body, const Warn& warn);

/// Seas of ammonia or methane behave as water would if it were warmer. So such a world's climate is worked
/// out at Earth's temperature, and this scales it to the true one. It is 1 for all others.
float true_kelvin_scale(const Body& body);

/// How much colder each metre of height is.
float lapse_k_per_m(const Body& body);

/// Shifts `sea_level_k` so that the mean on the ground is the body's, for ground that has changed.
void restore_mean_temperature(const Body& body, const Field& height_m, Field& sea_level_k);

/// The yearly mean at 0 m, such that the mean on the ground is `mean_k`. `latitude_deg` is the
/// latitude that the climate of each cell suggests.
Field sea_level_temperature(const Grid& grid, const Body& body, double mean_k, const Field& latitude_deg,
                            const Field& ground_m, const Field& volcanism);

}  // namespace terrella
