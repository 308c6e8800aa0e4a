// What the headings of columns, and the labels of rows, stand for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "body/units.h"

namespace terrella {

struct Field {
    /// How much a table that has it looks like one of bodies.
    enum class Sign : std::uint8_t {
        none,
        name,
        star,
        /// A star may have it too.
        bulk,
        planet
    };

    /// A key of a definition, or else a word that `read_cell` turns into keys.
    std::string_view key;
    std::string_view spellings;
    Sign sign = Sign::none;
    Measure measure = Measure::plain;
};

struct Heading {
    const Field* field = nullptr;
    /// Empty if it gives none. It may prove to be no unit.
    std::string unit;
};

/// From "Radius (km)", "MEAN RADIUS IN KM", "radius_km" or "% land". `field` is null if it is not known.
Heading read_heading(std::string_view title);

/// The same label in a table about a star, where "Mass" is the star's.
Heading read_star_heading(std::string_view title);

const Field& field_of(std::string_view key);

}  // namespace terrella
