// The shapes that tables take: a list with a row for each body, or a profile of one body or star.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "body/records.h"

namespace terrella {

/// Labels and their values, down a table or across it.
struct Profile {
    struct Property {
        std::string_view label, text;
        /// From a column of units.
        std::string_view unit;
        int line = 0;
        std::size_t index = 0;
    };

    std::size_t table = 0;
    std::vector<Property> properties;
};

struct PageLayout {
    /// Each list's bodies.
    std::vector<std::vector<Record>> lists;
    std::vector<Profile> profiles;
    /// The titles of the lists' columns that mean nothing here, each with its place.
    std::vector<std::pair<std::string, std::string>> unused;
};

/// Tells `catalogue` of rows that it leaves out.
PageLayout layout_of(const Document& document, const std::string& origin, Catalogue& catalogue);

/// With the worksheet's name, if it is one of several.
std::string origin_of(const Table& table, const Document& document, const std::string& origin);

/// Whether this is a Type that only a body could have: a class, "rand", a moon or a belt.
bool is_type_of_body(std::string_view text);

/// Gives the columns of these cells their decimal mark, and settles which are in percent.
void settle_notation(std::span<const Cell> cells, std::span<const std::shared_ptr<Column>> columns,
                     TableForm form, Catalogue& catalogue);

}  // namespace terrella
