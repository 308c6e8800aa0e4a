#include "body/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "body/cells.h"
#include "body/classify.h"
#include "body/exoplanet_archive.h"
#include "body/keys.h"
#include "body/page_stars.h"
#include "body/phrases.h"
#include "body/star.h"

namespace terrella {
namespace {

constexpr std::string_view not_planets =
    "belt,disk,disc,asteroid,asteroids,station,habitat,ring,rings,cloud,comet,gate,star,outpost,shipyard";
constexpr std::size_t longest_chain_of_moons = 16;

std::string squeezed(std::string_view name) {
    std::string letters = plain_words(name);
    std::erase(letters, ' ');
    return letters;
}

struct Row {
    const Record* record = nullptr;
    Reading reading;
    Entry entry;
    bool is_star = false;

    [[nodiscard]] std::string_view parent() const {
        const std::string_view named = record->text_of("parent");
        return named.empty() ? record->parent : named;
    }
};

class PageReader {
public:
    PageReader(const Document& document, const Path& path, const Overrides& overrides, Catalogue& catalogue)
        : document_(document), path_(path), overrides_(overrides), catalogue_(catalogue) {}

    bool read() {
        Records records{find_exoplanets(document_, path_.string(), catalogue_), {}};
        if (records.bodies.empty()) records = find_records(document_, path_.string(), catalogue_);
        if (records.bodies.empty()) return false;

        for (const Record& record : records.bodies) rows_.push_back(row_of(record, false));
        std::vector<StarSeeker> seekers;
        seekers.reserve(rows_.size());
        for (Row& row : rows_) seekers.push_back({row.record, &row.reading.body, row.is_star});
        const bool lacks_star = !give_stars(seekers, records.stars, document_, path_, catalogue_);
        const auto sets_star = [](const auto& value) { return value.first.starts_with("star."); };
        if (lacks_star && std::ranges::none_of(overrides_.values, sets_star)) {
            catalogue_.warnings.push_back(fmt::format(
                "{}: no star is given, so it is taken to be like the Sun ({}); add a Star column, or a "
                "row such as | Star | K2V |",
                path_.string(), sun_type));
        }
        index_rows();
        for (const Row& row : rows_) catalogue_.entries.push_back(finish(row));
        return true;
    }

private:
    static Row row_of(const Record& record, bool is_moon) {
        Row row{&record, read_cells(record, is_moon), {}};
        Body& body = row.reading.body;
        if (body.name.empty()) set_value(body, "name", record.name);
        if (body.id.empty()) set_value(body, "id", body.name);
        row.entry.id = body.id.empty() ? record.place : body.id;
        row.entry.warnings = row.reading.warnings;
        row.entry.errors = record.errors.empty() ? row.reading.errors : record.errors;
        if (body.id.empty()) row.entry.errors.push_back(record.place + ": this row needs an ID or a name");

        const std::string_view type = record.text_of("planet_class");
        row.is_star = is_type_of_star(type);
        // A "planet with rings" is still a planet.
        const bool is_planet = body.given.contains("planet_class") ||
                               (has_listed_word(type, "with") && row.reading.errors.empty());
        if (row.is_star || (!is_planet && has_listed_word(split_remark(type).first, not_planets))) {
            row.entry.why_skipped = fmt::format("\"{}\" is not a planet or moon", type);
            row.entry.errors.clear();
            row.entry.warnings.clear();
        }
        return row;
    }

    /// An ID goes before a name, and a body of the same system before any other.
    void index_rows() {
        for (const auto member : {&Body::id, &Body::name}) {
            for (const Row& row : rows_) {
                const Body& body = row.reading.body;
                by_name_.emplace(std::pair(body.system, lower(body.*member)), &row);
                by_name_.emplace(std::pair("", lower(body.*member)), &row);
            }
        }
    }

    [[nodiscard]] const Row* parent_of(const Row& row) const {
        const std::string_view parent = row.parent();
        if (parent.empty()) return nullptr;
        const std::string& system = row.reading.body.system;
        for (const std::string& scope : {system, std::string()}) {
            const auto found = by_name_.find({scope, lower(parent)});
            if (found != by_name_.end() && found->second != &row)
                return found->second->is_star ? nullptr : found->second;
        }
        const auto [title, catalogue_name] = split_remark(document_.title);
        for (const std::string_view star :
             {{system}, title, catalogue_name, {"star"}, {"thestar"}, {"sun"}, {"primary"}, {"none"}}) {
            if (squeezed(parent) == squeezed(star)) return nullptr;
        }
        throw Error(fmt::format(
            "cannot use \"{}\"; expected the ID or name of another row, or nothing for a planet", parent));
    }

    /// A moon goes round the star with its planet, and its own period is its day.
    void put_in_orbit(Body& moon, const Row& parent) const {
        set_value(moon, "parent", parent.reading.body.id);
        const Row* planet = &parent;
        for (std::size_t depth = 0; const Row* above = parent_of(*planet); ++depth) {
            if (depth == longest_chain_of_moons)
                throw Error("its parents go round in a circle; expected a chain that ends at a planet");
            planet = above;
        }
        if (planet->reading.has_bad_orbit) {
            throw Error(fmt::format("the orbit of {} on line {} could not be read", planet->entry.id,
                                    planet->record->line));
        }
        take_missing(moon, planet->reading.body, "star.");
        take_missing(moon, planet->reading.body, "system");
        if (moon.given.contains("orbit.period_days") && moon.given.emplace("day_hours").second) {
            // Rounded, so that 2.1 days is written as 50.4 hours.
            moon.day_hours = std::round(24e9 * moon.period_days) / 1e9;
        }
        const Body resolved = overrides_.resolve(planet->reading.body);
        moon.period_days = resolved.period_days;
        moon.distance_au = resolved.distance_au;
        moon.eccentricity = resolved.eccentricity;
        moon.perihelion_deg = resolved.perihelion_deg;
        moon.given.insert(
            {"orbit.period_days", "orbit.distance_au", "orbit.eccentricity", "orbit.perihelion_deg"});
        if (resolved.given.contains("orbit.period_days") && !resolved.given.contains("orbit.distance_au"))
            moon.given.erase("orbit.distance_au");
    }

    [[nodiscard]] Entry finish(const Row& row) const {
        if (!row.entry.why_skipped.empty()) return row.entry;
        Entry entry = row.entry;
        try {
            const Row* parent = parent_of(row);
            Body body = row.reading.body;
            if (parent != nullptr) {
                Row moon = row_of(*row.record, true);
                take_missing(moon.reading.body, body, "");
                entry = moon.entry;
                body = moon.reading.body;
                if (entry.errors.empty()) put_in_orbit(body, *parent);
            } else {
                body.given.erase("parent");
            }
            if (!entry.errors.empty()) return entry;
            entry.body = overrides_.resolve(body);
            for (const std::string& doubt : doubts_about(*entry.body))
                entry.warnings.push_back(row.record->place + ": " + doubt);
        } catch (const Error& error) {
            const auto cell = std::ranges::find(row.record->cells, "parent", &Cell::key);
            entry.errors.push_back(fmt::format(
                "{}: {}", cell == row.record->cells.end() ? row.record->place : cell->place(), error.what()));
        }
        return entry;
    }

    const Document& document_;
    const Path& path_;
    const Overrides& overrides_;
    Catalogue& catalogue_;
    std::vector<Row> rows_;
    /// By system, or by none, and then by ID or name in lower case.
    std::map<std::pair<std::string, std::string>, const Row*> by_name_;
};

}  // namespace

bool read_page(const Document& document, const Path& path, const Overrides& overrides, Catalogue& catalogue) {
    const std::size_t before = catalogue.entries.size();
    const bool has_bodies = PageReader(document, path, overrides, catalogue).read();
    for (Entry& entry : std::span(catalogue.entries).subspan(before)) entry.page = path;
    return has_bodies;
}

bool read_page(const Path& path, const Overrides& overrides, Catalogue& catalogue) {
    const Warn notice = [&](const std::string& message) { catalogue.notices.push_back(message); };
    return read_page(read_document(path, notice), path, overrides, catalogue);
}

}  // namespace terrella
