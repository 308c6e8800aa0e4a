#include "body/columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace terrella {

std::string Cell::place() const {
    std::string title = column->title;
    std::ranges::replace(title, '\n', ' ');
    return fmt::format("{}:{}: column {} ({})", column->origin, line, index + 1, title);
}

DecimalMark decimal_mark_of(std::span<const Cell> cells, TableForm form) {
    std::size_t points = 0;
    std::size_t commas = 0;
    for (const Cell& cell : cells) {
        if (cell.column->heading.field->measure == Measure::plain) continue;
        const DecimalMark mark = decimal_mark_in(cell.text);
        points += mark == DecimalMark::point ? 1 : 0;
        commas += mark == DecimalMark::comma ? 1 : 0;
    }
    if (points > 2 * commas) return DecimalMark::point;
    // A worksheet's true numbers always have points, whatever is typed in its text.
    if (commas > 0)
        return points == 0 && form != TableForm::worksheet ? DecimalMark::comma : DecimalMark::unknown;
    return form == TableForm::semicolons ? DecimalMark::unknown : DecimalMark::point;
}

std::string settle_percent(Column& column, std::span<const Cell* const> cells, TableForm form) {
    const std::string_view key = column.heading.field->key;
    if (key != "land_fraction" && key != "ocean" && key != "hydrosphere") return {};
    double largest = 0;
    for (const Cell* cell : cells)
        largest =
            std::max(largest, parse_quantity(cell->text, Measure::plain, {{}, column.mark}).value_or(0));
    // Traveller's tables give the hydrosphere in tenths.
    if (column.heading.unit.empty() && largest > (key == "hydrosphere" ? 10 : 1)) column.heading.unit += '%';
    if (form != TableForm::worksheet || column.heading.unit.empty() || largest == 0 || largest > 1) return {};
    column.heading.unit.clear();
    return fmt::format(
        "{}: no number here is over 1, so they are taken to be formatted as percentages: {:g} is {:g} %",
        cells.front()->place(), largest, 100 * largest);
}

}  // namespace terrella
