#include "body/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "base/text.h"
#include "body/keys.h"
#include "body/markdown.h"
#include "body/star.h"

namespace terrella {
namespace {

struct Heading {
    std::string_view key;
    std::string_view spellings;
    /// Whether only a table of bodies would have such a column.
    bool is_physical = false;
};

constexpr std::array<Heading, 18> headings{{
    {"id", "id,body id,designation"},
    {"name", "name,body,planet,world,proper name"},
    {"planet_class", "type,class,planet class,planet type,body type"},
    {"parent", "parent,orbits,moon of"},
    {"orbit.period_days", "period,orbital period,year,year length", true},
    {"orbit.distance_au", "distance,semi major axis"},
    {"radius_km", "radius", true},
    {"gravity_g", "gravity,surface gravity,grav", true},
    {"atmosphere", "atmosphere,atmo,air", true},
    {"hydrosphere", "hydrosphere,hydro,water", true},
    {"pressure_atm", "pressure,surface pressure"},
    {"day_hours", "day,day length,rotation,rotation period"},
    {"axial_tilt", "tilt,axial tilt,obliquity"},
    {"land_fraction", "land,land fraction"},
    {"tectonics", "tectonics"},
    {"seed", "seed"},
    {"population", "population,pop"},
    {"notes", "character,notes,description"},
}};

constexpr std::string_view star_headings =
    "star,star type,star class,spectral type,spectral class,primary,sun";
constexpr std::string_view not_planets =
    "belt,asteroid,asteroids,station,habitat,ring,rings,cloud,comet,gate,star,outpost,shipyard";

struct Column {
    std::size_t index;
    std::string title;
    std::string unit;
};

/// By the key each sets.
using Columns = std::map<std::string_view, Column>;

struct Row {
    int line = 0;
    Body body;
    Entry entry;
    Columns columns;
    bool has_bad_orbit = false;
    bool is_star = false;
};

class PageReader {
public:
    PageReader(const Path& path, const Overrides& overrides, Catalogue& catalogue)
        : path_(path), overrides_(overrides), catalogue_(catalogue) {}

    bool read(const MarkdownPage& page) {
        std::vector<const Table*> body_tables;
        std::vector<TableRow> properties;
        for (const Table& table : page.tables) {
            if (lists_bodies(table)) {
                body_tables.push_back(&table);
            } else {
                add_profile(table, properties);
            }
        }
        for (const int line : page.stray_row_lines) {
            catalogue_.notices.push_back(
                place(line) +
                ": these rows are in no table and are not read; a table has no blank lines, and under its "
                "header a row such as |---|---| with as many cells");
        }
        if (body_tables.empty()) return false;
        properties.insert(properties.end(), page.properties.begin(), page.properties.end());

        set_value(shared_, "system",
                  page.title.empty() ? path_.stem().string() : split_remark(page.title).first);
        title_ = page.title;
        read_star(std::move(properties));
        for (const Table* table : body_tables) read_rows(*table);
        for (const Row& row : rows_) catalogue_.entries.push_back(finish(row));
        return true;
    }

private:
    static const Heading* heading_of(std::string_view title) {
        const std::string words = plain_words(split_remark(title).first);
        const auto* found = std::find_if(headings.begin(), headings.end(), [&](const Heading& heading) {
            return is_listed(words, heading.spellings) || words == plain_words(heading.key);
        });
        return found == headings.end() ? nullptr : found;
    }

    static bool names_a_class(std::string_view text) {
        try {
            Body trial;
            set_value(trial, "planet_class", text);
            return !trial.given.empty() || trial.draws_class;
        } catch (const Error&) {
            return false;
        }
    }

    static bool lists_bodies(const Table& table) {
        bool has_names = false;
        bool has_physics = false;
        for (std::size_t i = 0; i < table.front().cells.size(); ++i) {
            const Heading* heading = heading_of(table.front().cells[i]);
            if (heading == nullptr) continue;
            const auto has_class = [&](const TableRow& row) { return names_a_class(row.cells[i]); };
            has_names |= heading->key == "id" || heading->key == "name";
            has_physics |= heading->is_physical || (heading->key == "planet_class" &&
                                                    std::any_of(table.begin(), table.end(), has_class));
        }
        return has_names && has_physics;
    }

    /// A profile may run down its table or across it.
    static void add_profile(const Table& table, std::vector<TableRow>& properties) {
        if (table.front().cells.size() >= 2) properties.insert(properties.end(), table.begin(), table.end());
        for (std::size_t i = 0; table.size() > 1 && i < table[0].cells.size(); ++i) {
            properties.push_back({table[1].line, {table[0].cells[i], table[1].cells[i]}});
        }
    }

    [[nodiscard]] std::string place(int line) const { return fmt::format("{}:{}", path_.string(), line); }

    [[nodiscard]] std::string place(int line, const Column& column) const {
        return fmt::format("{}: column {} ({})", place(line), column.index + 1, column.title);
    }

    void read_star(std::vector<TableRow> properties) {
        // "Star" may hold a name or a description, with the type in a later row.
        std::stable_partition(properties.begin(), properties.end(), [](const TableRow& row) {
            return plain_words(row.cells[0]).starts_with("spectral");
        });
        std::string complaint;
        for (const TableRow& row : properties) {
            if (!is_listed(plain_words(row.cells[0]), star_headings)) continue;
            try {
                set_value(shared_, "star.type", row.cells[1]);
                if (shared_.given.contains("star.type")) return;
            } catch (const Error& error) {
                complaint = fmt::format("{}: {}", place(row.line, {1, row.cells[0], {}}), error.what());
            }
        }
        if (!complaint.empty()) return catalogue_.errors.push_back(complaint + "; using a star like the Sun");
        catalogue_.notices.push_back(
            fmt::format("{}: no star is given, so it is taken to be like the Sun ({}); add a "
                        "row such as | Star | K2V |",
                        path_.string(), sun_type));
    }

    Columns find_columns(const TableRow& header) {
        Columns columns;
        std::vector<std::string> unused;
        for (std::size_t i = 0; i < header.cells.size(); ++i) {
            const std::string& title = header.cells[i];
            const Heading* heading = heading_of(title);
            const Column column{i, title, std::string(split_remark(title).second)};
            const bool is_used = heading != nullptr && columns.emplace(heading->key, column).second;
            if (!is_used && !title.empty()) unused.push_back(title);
        }
        if (!unused.empty()) {
            catalogue_.notices.push_back(
                fmt::format("{}: columns not used: {}", place(header.line), fmt::join(unused, ", ")));
        }
        return columns;
    }

    void read_rows(const Table& table) {
        const Columns columns = find_columns(table.front());
        for (const TableRow& cells : std::span(table).subspan(1)) {
            if (std::all_of(cells.cells.begin(), cells.cells.end(), is_blank)) continue;
            rows_.push_back(read_row(cells, columns));
        }
    }

    [[nodiscard]] Row read_row(const TableRow& cells, const Columns& columns) const {
        Row row{cells.line, shared_, {}, columns};
        for (const auto& [key, column] : columns) {
            const std::string& text = cells.cells[column.index];
            if (key == "planet_class" && is_not_a_planet(text)) {
                row.entry.why_skipped = fmt::format("\"{}\" is not a planet or moon", text);
                row.is_star = lower(text).ends_with("star");
            } else if (!is_blank(text) || (key == "name" && lower(text) == "unknown")) {
                read_cell(row, key, column, text);
            }
        }
        if (row.body.id.empty()) set_value(row.body, "id", row.body.name);
        row.entry.id = row.body.id.empty() ? place(row.line) : row.body.id;
        if (row.body.id.empty()) {
            row.entry.errors.push_back(place(row.line) + ": this row needs an ID or a name");
        }
        return row;
    }

    void read_cell(Row& row, std::string_view key, const Column& column, const std::string& text) const {
        try {
            set_value(row.body, key, text, column.unit);
        } catch (const Error& error) {
            row.entry.errors.push_back(fmt::format("{}: {}", place(row.line, column), error.what()));
            row.has_bad_orbit |= key.starts_with("orbit.");
        }
    }

    static bool is_not_a_planet(const std::string& type) {
        std::istringstream words(plain_words(split_remark(type).first));
        for (std::string word; words >> word;) {
            if (is_listed(word, not_planets)) return true;
        }
        return false;
    }

    [[nodiscard]] const Row* parent_of(const Row& row) const {
        const std::string parent = lower(row.body.parent);
        if (parent.empty()) return nullptr;
        for (const auto member : {&Body::id, &Body::name}) {
            const auto found = std::find_if(rows_.begin(), rows_.end(), [&](const Row& other) {
                return lower(other.body.*member) == parent;
            });
            if (found != rows_.end()) return found->is_star ? nullptr : &*found;
        }
        const auto [system, catalogue_name] = split_remark(title_);
        const auto squeezed = [](std::string_view name) {
            std::string letters = plain_words(name);
            std::erase(letters, ' ');
            return letters;
        };
        for (const std::string_view star : {system, catalogue_name, {"star"}, {"sun"}, {"none"}}) {
            if (squeezed(parent) == squeezed(star)) return nullptr;
        }
        throw Error(
            fmt::format("cannot use \"{}\"; expected the ID or name of another row, or nothing for a planet",
                        row.body.parent));
    }

    /// A moon goes round the star with its planet, and its own period is its day.
    [[nodiscard]] Body with_orbit_of_planet(const Row& row) const {
        Body body = row.body;
        const Row* planet = parent_of(row);
        if (planet == nullptr) {
            body.given.erase("parent");
            return body;
        }
        body.parent = planet->body.id;
        for (std::size_t depth = 0; const Row* above = parent_of(*planet); ++depth) {
            if (depth == rows_.size()) {
                throw Error("its parents go round in a circle; expected a chain that ends at a planet");
            }
            planet = above;
        }
        if (planet->has_bad_orbit) {
            throw Error(
                fmt::format("the orbit of {} on line {} could not be read", planet->entry.id, planet->line));
        }
        if (body.given.contains("orbit.period_days") && body.given.emplace("day_hours").second) {
            // Rounded, so that 2.1 days is written as 50.4 hours.
            body.day_hours = std::round(24e9 * body.period_days) / 1e9;
        }
        const Body resolved = overrides_.resolve(planet->body);
        body.period_days = resolved.period_days;
        body.distance_au = resolved.distance_au;
        body.eccentricity = resolved.eccentricity;
        body.perihelion_deg = resolved.perihelion_deg;
        body.given.insert(
            {"orbit.period_days", "orbit.distance_au", "orbit.eccentricity", "orbit.perihelion_deg"});
        if (resolved.given.contains("orbit.period_days") && !resolved.given.contains("orbit.distance_au")) {
            body.given.erase("orbit.distance_au");
        }
        return body;
    }

    [[nodiscard]] Entry finish(const Row& row) const {
        Entry entry = row.entry;
        if (!entry.why_skipped.empty()) entry.errors.clear();
        if (!entry.why_skipped.empty() || !entry.errors.empty()) return entry;
        try {
            entry.body = overrides_.resolve(with_orbit_of_planet(row));
        } catch (const Error& error) {
            entry.errors.push_back(
                fmt::format("{}: {}", place(row.line, row.columns.at("parent")), error.what()));
        }
        return entry;
    }

    const Path& path_;
    const Overrides& overrides_;
    Catalogue& catalogue_;
    std::string title_;
    /// What every body of the page starts from.
    Body shared_;
    std::vector<Row> rows_;
};

}  // namespace

bool read_page(std::string_view markdown, const Path& path, const Overrides& overrides,
               Catalogue& catalogue) {
    return PageReader(path, overrides, catalogue).read(parse_markdown(markdown));
}

}  // namespace terrella
