#pragma once

#include <optional>
#include <string_view>

#include "sphere/geometry.h"

namespace terrella {

/// Reads a list of places, line by line. Each is a latitude and then a longitude, unless a heading has
/// put columns with those names elsewhere.
class PlaceParser {
public:
    /// Nothing for a title, a heading, a row of units or totals, a comment or a blank line. Throws for
    /// anything else that is not a place.
    std::optional<LatLon> parse(std::string_view line);

private:
    bool take_heading(std::string_view line);

    std::size_t lat_column_ = 0;
    std::size_t lon_column_ = 1;
    std::size_t column_count_ = 2;
    bool has_places_ = false;
    /// Fixed by a heading of more than two columns, where an empty cell must keep its place.
    std::optional<char> separator_;
};

}  // namespace terrella
