#include "body/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "body/keys.h"
#include "body/phrases.h"
#include "body/star.h"

namespace terrella {
namespace {

using Rows = std::span<const TableRow>;
using Sign = Field::Sign;

constexpr std::string_view value_titles = "value,values,data,detail,details,figure,measurement,info";
constexpr std::string_view unit_titles = "unit,units";

/// A table read by rows, or by columns as if they were rows.
struct Sheet {
    Rows rows;
    bool is_turned = false;

    [[nodiscard]] std::size_t length() const { return is_turned ? rows[0].cells.size() : rows.size(); }
    [[nodiscard]] std::size_t width(std::size_t entry) const {
        return is_turned ? rows.size() : rows[entry].cells.size();
    }
    [[nodiscard]] Cell at(std::size_t entry, std::size_t field) const {
        const TableRow& row = rows[is_turned ? field : entry];
        const std::size_t index = is_turned ? entry : field;
        return {nullptr, row[index], row.line, index};
    }
    [[nodiscard]] std::string_view text(std::size_t entry, std::size_t field) const {
        return at(entry, field).text;
    }
};

std::size_t filled_cells(const TableRow& row) {
    return static_cast<std::size_t>(
        std::ranges::count_if(row.cells, [](const auto& cell) { return !cell.empty(); }));
}

std::size_t first_filled(const TableRow& row) {
    return static_cast<std::size_t>(
        std::ranges::find_if(row.cells, [](const auto& cell) { return !cell.empty(); }) - row.cells.begin());
}

/// What the first entry of a sheet says of the rest.
class Header {
public:
    explicit Header(const Sheet& sheet) : sheet_(sheet) {
        for (std::size_t field = 0; field < sheet.width(0); ++field)
            headings.push_back(read_heading(sheet.text(0, field)));
        // Whatever the first column is called, it holds the names if the rest are plainly about planets.
        const auto first_known =
            std::ranges::find_if(headings, [](const Heading& at) { return at.field != nullptr; });
        if (!has(Sign::name) && first_known != headings.begin() &&
            count(Sign::planet) + count(Sign::bulk) >= 2 && sheet.length() > 1)
            (first_known - 1)->field = &field_of("planet");
    }

    [[nodiscard]] std::size_t count(Sign sign) const {
        return static_cast<std::size_t>(std::ranges::count_if(headings, [&](const Heading& heading) {
            return heading.field != nullptr && heading.field->sign == sign;
        }));
    }
    [[nodiscard]] bool has(Sign sign) const { return count(sign) > 0; }
    [[nodiscard]] bool has(std::string_view key) const { return index_of(key) < headings.size(); }

    [[nodiscard]] std::size_t index_of(std::string_view key) const {
        const auto is_it = [&](const Heading& heading) {
            return heading.field != nullptr && heading.field->key == key;
        };
        return static_cast<std::size_t>(std::ranges::find_if(headings, is_it) - headings.begin());
    }

    [[nodiscard]] bool lists_bodies(std::string_view section_title) const {
        if (!has(Sign::name)) return false;
        if (any_cell("planet_class", is_type_of_body) || has(Sign::planet)) return true;
        const auto is_solar = [](std::string_view text) { return has_solar_unit(text); };
        const bool lists_stars =
            any_cell("planet_class", [](auto text) { return find_star(text).has_value(); }) ||
            has("star.luminosity_suns") || any_cell("mass_earths", is_solar, 0) ||
            any_cell("radius_km", is_solar, 0) ||
            is_listed(plain_words(section_title), "star,stars,the star,the stars");
        const bool has_orbits =
            has("orbit.distance_au") && !headings[index_of("orbit.distance_au")].unit.empty();
        return (has(Sign::bulk) || has_orbits) && !lists_stars;
    }

    std::vector<Heading> headings;

private:
    template <class Test>
    [[nodiscard]] bool any_cell(std::string_view key, const Test& test, std::size_t first = 1) const {
        // A bound keeps a table of headers alone from taking quadratic time.
        const std::size_t end = has(key) ? std::min<std::size_t>(sheet_.length(), 50) : 0;
        for (std::size_t entry = first; entry < end; ++entry) {
            if (test(sheet_.text(entry, index_of(key)))) return true;
        }
        return false;
    }

    Sheet sheet_;
};

/// A cheap test, since every row is put to it.
bool may_be_header(const TableRow& row) {
    return filled_cells(row) >= 2 && std::ranges::none_of(row.cells, [](const std::string& cell) {
               return cell.size() > 1 && cell.find_first_not_of("0123456789.,") == std::string::npos;
           });
}

/// A lone cell that heads a group of rows, or a note or sum below them.
bool is_aside(const TableRow& row) {
    const std::string_view text = row[first_filled(row)];
    if (is_listed(plain_words(text), "total,totals,sum,average,averages")) return true;
    return filled_cells(row) == 1 &&
           (words_in(text).size() > 4 || text.find_first_of(":*#") != std::string::npos ||
            has_listed_word(text, "planets,moons,worlds,giants,bodies,satellites,system,zone,notes"));
}

class LayoutFinder {
public:
    LayoutFinder(const Document& document, const std::string& origin, Catalogue& catalogue)
        : document_(document), file_(origin), catalogue_(catalogue) {}

    PageLayout find() && {
        for (table_ = 0; table_ < document_.tables.size(); ++table_) {
            origin_ = origin_of(table(), document_, file_);
            if (table().form == TableForm::prose) {
                add_profile_down(table().rows);
            } else {
                read_table(table().rows);
            }
        }
        return std::move(layout_);
    }

private:
    [[nodiscard]] const Table& table() const { return document_.tables[table_]; }
    [[nodiscard]] std::string_view section_title() const { return document_.sections[table().section].title; }
    [[nodiscard]] std::string place(int line) const { return fmt::format("{}:{}", origin_, line); }

    /// A spreadsheet may hold several lists, with titles and profiles between them.
    void read_table(Rows rows) {
        std::vector<std::size_t> headers;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            if (may_be_header(rows[at]) && Header({rows.subspan(at)}).lists_bodies(section_title()))
                headers.push_back(at);
        }
        headers.push_back(rows.size());
        read_headless(rows.first(headers[0]), headers.size() == 1);
        for (std::size_t i = 0; i + 1 < headers.size(); ++i) {
            Rows list = rows.subspan(headers[i], headers[i + 1] - headers[i]);
            const std::size_t whole = list.size();
            while (list.size() > 1 && filled_cells(list.back()) <= 2 &&
                   is_of_star(list.back()[first_filled(list.back())], list.back()))
                list = list.first(list.size() - 1);
            add_list({list});
            add_profile_down(rows.subspan(headers[i] + list.size(), whole - list.size()));
        }
    }

    static bool is_of_star(std::string_view label, const TableRow& row) {
        const Field* field = read_heading(label).field;
        return field != nullptr && (field->sign == Sign::star || field->key == "system") &&
               !is_type_of_body(row[first_filled(row) + 1]);
    }

    void read_headless(Rows rows, bool is_whole_table) {
        while (!rows.empty() && filled_cells(rows[0]) < 2) {
            if (filled_cells(rows[0]) == 1) add_labelled_title(rows[0]);
            rows = rows.subspan(1);
        }
        if (rows.empty()) return;
        const bool has_value_title = std::ranges::any_of(rows[0].cells, [](const std::string& title) {
            return is_listed(plain_words(title), value_titles);
        });
        const Sheet turned{rows, true};
        if (!has_value_title && filled_cells(rows[0]) >= (rows[0][0].empty() ? 2 : 3) &&
            !has_known_cells(rows[0]) && Header(turned).lists_bodies(section_title()))
            return add_list(turned);

        const bool runs_across = rows.size() >= 2 && has_known_cells(rows[0]);
        if (runs_across) add_profile_across(rows);
        const bool runs_down = !runs_across && add_profile_down(rows);
        if (runs_across || runs_down || !is_whole_table) return;
        if (table().form == TableForm::loose) return continue_list(rows);
    }

    /// Whether it is a row of labels, and not one label with its value.
    static bool has_known_cells(const TableRow& row) {
        const auto is_known = [](const std::string& cell) { return read_heading(cell).field != nullptr; };
        const bool is_typed = std::ranges::any_of(row.cells, is_type_of_body) && filled_cells(row) == 2;
        const bool is_star_first = is_listed(plain_words(row[0]), "star,spectral type") && !find_star(row[1]);
        return !is_typed &&
               (std::ranges::count_if(row.cells, is_known) >= 2 || (is_star_first && filled_cells(row) > 2));
    }

    /// "Star: K2V", in one cell above the header.
    void add_labelled_title(const TableRow& row) {
        const std::string_view text = row[first_filled(row)];
        const std::size_t colon = text.find(':');
        if (colon == std::string_view::npos) return;
        const Field* field = read_heading(text.substr(0, colon)).field;
        if (field == nullptr || field->sign != Sign::star) return;
        layout_.profiles.push_back(
            {table_,
             {{text.substr(0, colon), trim(text.substr(colon + 1)), {}, row.line, first_filled(row)}}});
    }

    /// Returns whether any label is known.
    bool add_profile_down(Rows rows) {
        Profile profile{table_, {}};
        std::size_t unit_offset = 0;
        bool has_known = false;
        for (const TableRow& row : rows) {
            const std::size_t label = first_filled(row);
            if (is_listed(plain_words(row[label + 1]), value_titles) ||
                is_listed(plain_words(row[label]), value_titles)) {
                if (is_listed(plain_words(row[label + 2]), unit_titles)) unit_offset = 2;
                continue;
            }
            if (row[label + 1].empty()) continue;
            const bool has_unit = unit_offset > 0 || is_some_unit(row[label + 2]);
            profile.properties.push_back(
                {row[label], row[label + 1], has_unit ? row[label + 2] : "", row.line, label + 1});
            has_known |= read_heading(row[label]).field != nullptr;
        }
        // A header of "Star | Age" has its values below it.
        if (rows.size() == 2 && is_of_star(rows[0][0], rows[0]) && !find_star(rows[0][1]) &&
            find_star(rows[1][0]))
            return add_profile_across(rows), true;
        if (has_known) layout_.profiles.push_back(std::move(profile));
        return has_known;
    }

    void add_profile_across(Rows rows) {
        Profile& profile = layout_.profiles.emplace_back(Profile{table_, {}});
        for (std::size_t index = 0; index < rows[0].cells.size(); ++index)
            profile.properties.push_back({rows[0][index], rows[1][index], {}, rows[1].line, index});
        if (rows.size() > 2 && Header({rows}).has(Sign::planet)) {
            profile.properties.clear();
            catalogue_.notices.push_back(place(rows[0].line) +
                                         ": this table is not read: it has no column of names");
        }
    }

    /// Markdown ends a table at a blank line, and its writer may not have meant to.
    void continue_list(Rows rows) {
        if (last_table_ + 1 != table_ || document_.tables[last_table_].section != table().section) {
            catalogue_.notices.push_back(place(rows[0].line) +
                                         ": these rows are under no header, and are not read");
            return;
        }
        add_entries({rows}, 0);
    }

    void add_list(const Sheet& sheet) {
        Header header(sheet);
        settle_names(header);
        const std::size_t first = take_units(sheet, header) ? 2 : 1;
        columns_.clear();
        for (std::size_t field = 0; field < header.headings.size(); ++field) {
            const std::string title(sheet.text(0, field));
            const bool is_used = header.headings[field].field != nullptr;
            columns_.push_back(
                is_used ? std::make_shared<Column>(Column{header.headings[field], title, origin_}) : nullptr);
            if (!is_used && !title.empty())
                layout_.unused.emplace_back(title, place(sheet.at(0, field).line));
        }
        layout_.lists.emplace_back();
        add_entries(sheet, first);
    }

    /// "Planet" holds a body's name unless another column does. Beside a moon's name, it is the parent.
    void settle_names(Header& header) const {
        const bool has_name = header.has("name");
        const bool is_of_moons =
            (header.has("moon") && !has_name) || has_listed_word(section_title(), "moons,satellites");
        const bool is_named = has_name || header.has("moon");
        for (Heading& heading : header.headings) {
            const std::string_view key = heading.field != nullptr ? heading.field->key : "";
            if (key == "moon") heading.field = has_name ? nullptr : &field_of("name");
            if (key == "planet")
                heading.field = !is_named ? &field_of("name") : is_of_moons ? &field_of("parent") : nullptr;
        }
    }

    /// From a second row of the header, if there is one.
    static bool take_units(const Sheet& sheet, Header& header) {
        std::map<std::size_t, std::string> units;
        for (std::size_t field = 0; sheet.length() > 1 && field < header.headings.size(); ++field) {
            std::string_view text = sheet.text(1, field);
            const Field* known = header.headings[field].field;
            if (known == nullptr || is_blank(text) || text == sheet.text(0, field)) continue;
            if (is_listed(plain_words(text), unit_titles)) continue;
            if (text.starts_with('(') || text.starts_with('[')) text = text.substr(1, text.size() - 2);
            if (known->measure == Measure::plain || !parse_unit(text, known->measure)) return false;
            units[field] = text;
        }
        for (const auto& [field, unit] : units) header.headings[field].unit = unit;
        return !units.empty();
    }

    void add_entries(const Sheet& sheet, std::size_t first) {
        std::vector<Cell> all;
        for (std::size_t entry = first; entry < sheet.length(); ++entry) {
            Record record{
                {}, place(sheet.at(entry, 0).line), table_, sheet.at(entry, 0).line, table().section};
            for (std::size_t field = 0; field < std::min(columns_.size(), sheet.width(entry)); ++field) {
                Cell cell = sheet.at(entry, field);
                cell.column = columns_[field];
                if (cell.column && !cell.text.empty()) record.cells.push_back(cell);
            }
            if (std::ranges::all_of(record.cells, is_blank, &Cell::text)) continue;
            if (!sheet.is_turned && is_aside(sheet.rows[entry])) {
                catalogue_.notices.push_back(fmt::format("{}: skipped: \"{:.60}\" does not look like a body",
                                                         record.place,
                                                         sheet.text(entry, first_filled(sheet.rows[entry]))));
                continue;
            }
            if (!sheet.is_turned) check_width(sheet.rows, entry, record);
            all.insert(all.end(), record.cells.begin(), record.cells.end());
            layout_.lists.back().push_back(std::move(record));
        }
        settle_notation(all, columns_, table().form, catalogue_);
        last_table_ = table_;
    }

    /// A comma or bar within a value shifts every cell after it.
    void check_width(Rows rows, std::size_t entry, Record& record) const {
        const std::vector<std::string>& cells = rows[entry].cells;
        if (cells.size() <= columns_.size() || table().form == TableForm::worksheet) return;
        const auto is_odd = [&](const TableRow& other) { return other.cells.size() < cells.size(); };
        const Rows near = rows.subspan(std::max<std::size_t>(entry, 9) - 8);
        if (std::ranges::all_of(std::span(cells).subspan(columns_.size()), &std::string::empty) &&
            std::ranges::none_of(near.first(std::min<std::size_t>(near.size(), 16)), is_odd))
            return;
        record.errors.push_back(
            fmt::format("{}: this row has {} cells, and its header has {}; put a value that holds a "
                        "comma in quotes, and write a bar as \\|",
                        record.place, cells.size(), columns_.size()));
    }

    const Document& document_;
    const std::string& file_;
    Catalogue& catalogue_;
    PageLayout layout_;
    std::size_t table_ = 0;
    std::string origin_;
    /// Of the latest list. One that is not used is null.
    std::vector<std::shared_ptr<Column>> columns_;
    std::size_t last_table_ = Document::max_rows;
};

}  // namespace

PageLayout layout_of(const Document& document, const std::string& origin, Catalogue& catalogue) {
    return LayoutFinder(document, origin, catalogue).find();
}

std::string origin_of(const Table& table, const Document& document, const std::string& origin) {
    if (table.form != TableForm::worksheet || document.tables.size() == 1) return origin;
    return fmt::format("{}[{}]", origin, document.sections[table.section].title);
}

bool is_type_of_body(std::string_view text) {
    if (is_blank(text) || is_type_of_star(text)) return false;
    try {
        Body trial;
        set_class_phrase(trial, text);
        return true;
    } catch (const Error&) {
        return has_listed_word(text, "belt");
    }
}

void settle_notation(std::span<const Cell> cells, std::span<const std::shared_ptr<Column>> columns,
                     TableForm form, Catalogue& catalogue) {
    const DecimalMark mark = decimal_mark_of(cells, form);
    std::map<const Column*, std::vector<const Cell*>> cells_of;
    for (const Cell& cell : cells) {
        if (cell.column->heading.field->measure == Measure::fraction)
            cells_of[cell.column.get()].push_back(&cell);
    }
    for (const std::shared_ptr<Column>& column : columns) {
        if (!column) continue;
        column->mark = mark;
        const std::string assumed = settle_percent(*column, cells_of[column.get()], form);
        if (!assumed.empty()) catalogue.warnings.push_back(assumed);
    }
}

}  // namespace terrella
