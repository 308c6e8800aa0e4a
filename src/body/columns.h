#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "body/headings.h"
#include "body/quantity.h"
#include "tables/document.h"

namespace terrella {

/// What the cells under one heading, or beside one label, have in common.
struct Column {
    Heading heading;
    std::string title;
    /// The file, and its worksheet if it has any.
    std::string origin;
    DecimalMark mark = DecimalMark::point;
    /// What cannot be read in it is left out with a warning, and fails nothing.
    bool is_lenient = false;
};

struct Cell {
    std::shared_ptr<const Column> column;
    /// It lies in the `Document`.
    std::string_view text;
    int line = 0;
    std::size_t index = 0;

    [[nodiscard]] std::string_view key() const { return column->heading.field->key; }
    /// For messages.
    [[nodiscard]] std::string place() const;
};

/// What the numbers in these cells show that their writer uses.
DecimalMark decimal_mark_of(std::span<const Cell> cells, TableForm form);

/// Settles whether a column of shares is in percent, from all of its cells. Returns what it assumed, if
/// that is worth saying.
std::string settle_percent(Column& column, std::span<const Cell* const> cells, TableForm form);

}  // namespace terrella
