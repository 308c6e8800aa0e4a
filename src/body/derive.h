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

/// The mean surface temperature that starlight, greenhouse and geothermal heat would give.
double physical_temperature_k(const Body& body);

/// That, held within what its subtype can have.
double held_temperature_k(const Body& body);

/// Of the hottest ground or cloud. Rock melts at about 1400 K.
double hottest_k(const Body& body);

/// How much shorter the polar radius is than the equatorial, as a share of it.
double flattening(const Body& body);

}  // namespace terrella
