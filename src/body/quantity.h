#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "body/units.h"
#include "body/words.h"

namespace terrella {

/// It decides only what could be either, such as "6,200" or "1.524". "0,95" and "1.200,5" are always
/// understood.
enum class DecimalMark : std::uint8_t { point, comma, unknown };

/// What a number's surroundings say of it.
struct Notation {
    /// For a number with no unit of its own.
    std::string_view unit = {};
    DecimalMark mark = DecimalMark::point;
};

/// Reads "6,200", "~0.95g", "5.9×10²⁴ kg", "2 billion", "24h 37m" or "0.58 ± 0.03 g" in the measure's own
/// unit, and a range as its middle. Returns nothing for text that it cannot read in full, or that gives two
/// values. With an unknown mark, it reads a point.
std::optional<double> parse_quantity(std::string_view text, Measure measure, Notation notation = {});

/// From "km", "10^6 km" or "km, approx.".
std::optional<Unit> parse_unit(std::string_view text, Measure measure);

/// The mark that the first number in `text` shows its writer to use.
DecimalMark decimal_mark_in(std::string_view text);

}  // namespace terrella
