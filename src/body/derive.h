#pragma once

#include <cstdint>
#include <string_view>

#include "body/body.h"

namespace terrella {

/// Fills in every value that was not given, from the others or from the seed within the class's
/// bounds. What it derives has four significant figures, so that it reads back from text unchanged.
Body derive(Body body);

/// The first eight hex digits of the id's MD5.
std::int64_t seed_of(std::string_view id);

/// Surface over effective temperature, to the fourth power.
double greenhouse_gain(const Body& body);

/// Whether it keeps one face to its star. A locked moon keeps one to its planet, and so has day and night.
bool faces_star(const Body& body);

/// The mean surface temperature that was given, or else that starlight, greenhouse and geothermal heat would
/// give.
double physical_temperature_k(const Body& body);

/// That, held within what its subtype can have, and then changed by its `warmth_k`.
double held_temperature_k(const Body& body);

/// Of the hottest ground or cloud. Rock melts at about 1400 K.
double hottest_k(const Body& body);

/// How much shorter the polar radius is than the equatorial, as a share of it.
double flattening(const Body& body);

}  // namespace terrella
