// Finding which cells of a document are about which body, however its tables are laid out.
#pragma once

#include <string>
#include <vector>

#include "body/catalogue.h"
#include "body/columns.h"

namespace terrella {

/// The cells about one body, or one star.
struct Record {
    std::vector<Cell> cells;
    /// Its file and line, for messages.
    std::string place;
    std::size_t table = 0;
    int line = 0;
    std::size_t section = 0;
    /// From a heading, for one that has no cell with its name.
    std::string name = {};
    /// From the heading of the body under which it lies.
    std::string parent = {};
    std::vector<std::string> errors = {};

    /// The first that says anything, or empty.
    [[nodiscard]] std::string_view text_of(std::string_view key) const;
};

struct Records {
    /// In the order of the document. One that several tables describe is there once.
    std::vector<Record> bodies;
    std::vector<Record> stars;
};

/// Tells `catalogue` what it leaves out. The records point into `document`.
Records find_records(const Document& document, const std::string& origin, Catalogue& catalogue);

}  // namespace terrella
