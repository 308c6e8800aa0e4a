#include "body/exoplanet_archive.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "body/star.h"

namespace terrella {
namespace {

struct ArchiveColumn {
    std::string_view name, key, unit = {};
};

/// Of those for one key, the first that has a value is used.
constexpr auto archive_columns = std::to_array<ArchiveColumn>({
    {"pl_name", "name"},
    {"hostname", "system"},
    {"pl_orbper", "orbit.period_days", "d"},
    {"pl_orbsmax", "orbit.distance_au", "AU"},
    {"pl_orbeccen", "orbit.eccentricity"},
    {"pl_rade", "radius_km", "R⊕"},
    {"pl_radj", "radius_km", "RJ"},
    {"pl_bmasse", "mass_earths", "M⊕"},
    {"pl_masse", "mass_earths", "M⊕"},
    {"pl_msinie", "mass_earths", "M⊕"},
    {"pl_bmassj", "mass_earths", "MJ"},
    {"pl_massj", "mass_earths", "MJ"},
    {"pl_eqt", "equilibrium", "K"},
    {"st_spectype", "star.type"},
    {"st_teff", "star.temperature_k", "K"},
    {"st_rad", "star.radius_suns", "R☉"},
    {"st_mass", "star.mass_suns", "M☉"},
});

class ArchiveReader {
public:
    ArchiveReader(const TableRow& header, const std::string& origin, DecimalMark mark) : origin_(origin) {
        for (std::size_t index = 0; index < header.cells.size(); ++index)
            index_of_.emplace(header[index], index);
        for (const ArchiveColumn& known : archive_columns) {
            const Heading heading{&field_of(known.key), std::string(known.unit)};
            if (index_of_.contains(known.name))
                columns_.push_back(
                    std::make_shared<Column>(Column{heading, std::string(known.name), origin, mark, true}));
        }
    }

    /// The Planetary Systems table has a row for each paper, and marks one of each planet's as the default.
    [[nodiscard]] bool is_wanted(const TableRow& row) const { return text_of(row, "default_flag") != "0"; }

    [[nodiscard]] Record record_of(const TableRow& row, std::vector<std::string>& bounded) const {
        Record record{
            {{impression_, "true", row.line, 0}}, fmt::format("{}:{}", origin_, row.line), 0, row.line};
        for (const std::shared_ptr<const Column>& column : columns_) {
            const Cell cell{column, text_of(row, column->title), row.line, index_of_.at(column->title)};
            if (cell.text.empty() || !record.text_of(cell.key()).empty()) continue;
            // A star that has no type here is known by its temperature.
            if (cell.key() == "star.type" && !find_star(cell.text) && !text_of(row, "st_teff").empty())
                continue;
            const bool is_upper_limit = text_of(row, column->title + "lim") == "1";
            const bool is_loose = is_upper_limit && is_listed(cell.key(), "mass_earths,orbit.eccentricity");
            if (!is_loose) record.cells.push_back(cell);
            if (is_loose && (bounded.empty() || bounded.back() != record.text_of("name")))
                bounded.emplace_back(record.text_of("name"));
        }
        if (row.cells.size() > index_of_.size())
            record.errors.push_back(record.place + ": this row has more cells than its header");
        return record;
    }

    [[nodiscard]] static bool is_used(std::string_view title) {
        return title == "default_flag" ||
               std::ranges::any_of(archive_columns, [&](const ArchiveColumn& known) {
                   return title.starts_with(known.name) && is_listed(title.substr(known.name.size()), ",lim");
               });
    }

private:
    [[nodiscard]] std::string_view text_of(const TableRow& row, std::string_view title) const {
        const auto found = index_of_.find(title);
        return found == index_of_.end() ? std::string_view() : row[found->second];
    }

    const std::string& origin_;
    std::map<std::string_view, std::size_t> index_of_;
    std::vector<std::shared_ptr<const Column>> columns_;
    std::shared_ptr<const Column> impression_ =
        std::make_shared<Column>(Column{{&field_of("impression"), {}}, {}, {}});
};

}  // namespace

std::vector<Record> find_exoplanets(const Document& document, const std::string& origin,
                                    Catalogue& catalogue) {
    if (document.tables.empty()) return {};
    const std::vector<TableRow>& rows = document.tables[0].rows;
    const auto header = std::ranges::find_if(
        rows, [](const TableRow& row) { return std::ranges::count(row.cells, "pl_name") > 0; });
    if (header == rows.end()) return {};

    // A spreadsheet may have saved it again, with decimal commas.
    const auto has_comma = [](const std::string& cell) {
        return decimal_mark_in(cell) == DecimalMark::comma;
    };
    const bool has_commas = header + 1 != rows.end() && std::ranges::count_if(header[1].cells, has_comma) > 0;
    const ArchiveReader reader(*header, origin, has_commas ? DecimalMark::comma : DecimalMark::point);
    std::vector<Record> planets;
    std::vector<std::string> bounded;
    for (const TableRow& row : std::span(header + 1, rows.end())) {
        if (reader.is_wanted(row)) planets.push_back(reader.record_of(row, bounded));
    }
    std::vector<std::string> unused = header->cells;
    std::erase_if(unused, ArchiveReader::is_used);
    if (!unused.empty())
        catalogue.notices.push_back(
            fmt::format("{}:{}: columns not used: {}", origin, header->line, fmt::join(unused, ", ")));
    if (!bounded.empty()) {
        catalogue.notices.push_back(fmt::format(
            "{}: masses and eccentricities that are only upper limits are derived instead, for {}{}", origin,
            bounded[0], bounded.size() > 1 ? fmt::format(" and {} more", bounded.size() - 1) : ""));
    }
    return planets;
}

}  // namespace terrella
