// Cells that say more than one word of a definition. Each function throws an `Error` with what it expected.
#pragma once

#include <string_view>

#include "base/error.h"
#include "body/body.h"
#include "body/quantity.h"

namespace terrella {

/// "Ringed gas giant" or "hot desert world". "Moon" and "super-Earth" leave the class to physics.
void set_class_phrase(Body& body, std::string_view text);

/// "~0.85 atm, N2/O2", "thin CO2" or "breathable (1.1 bar)". `warn` hears of words that it passes over.
void set_air_phrase(Body& body, std::string_view text, Notation notation, const Warn& warn);

/// "~65 percent ocean", "30% land" or "seas (55%)".
void set_water_phrase(Body& body, std::string_view text, Notation notation, const Warn& warn);

/// "Star", "red dwarf" or "K2V".
bool is_type_of_star(std::string_view text);

/// Whether it measures in the Sun's mass, radius or light.
bool has_solar_unit(std::string_view text);

}  // namespace terrella
