#include "generate/bodies.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/atomic_file.h"
#include "body/definition.h"
#include "body/file_names.h"
#include "generate/file_stems.h"

namespace terrella {
namespace {

using Row = std::vector<std::string>;

Row row_of(const Body& body) {
    return {body.id,
            body.name,
            std::string(kind_of(body.planet_class).name),
            fmt::format("{:g}", body.radius_km),
            fmt::format("{:g}", body.gravity_g),
            fmt::format("{:g}", body.distance_au),
            std::string(kind_of(body.atmosphere).name),
            std::string(kind_of(body.hydrosphere).name),
            fmt::format("{:.0f}%", 100 * body.land_fraction)};
}

std::string table_of(std::span<const Body> bodies) {
    std::vector<Row> rows{{"ID", "Name", "Class", "Radius (km)", "Gravity (g)", "Orbit (AU)", "Atmosphere",
                           "Hydrosphere", "Land"}};
    for (const Body& body : bodies) rows.push_back(row_of(body));

    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:{}}  ", row[i], widths[i]);
        text += row.back() + '\n';
    }
    return text;
}

}  // namespace

Catalogue read_bodies(std::span<const Path> inputs, const BodyOptions& options, Reporter& reporter) {
    Catalogue catalogue = read_catalogue(inputs, options.overrides);
    for (const std::string& notice : catalogue.notices) reporter.notice(notice);
    for (const std::string& warning : catalogue.warnings) reporter.warning(warning);
    for (const std::string& error : catalogue.errors) reporter.error(error);
    const bool has_only_errors = catalogue.entries.empty() && !catalogue.errors.empty();
    if (options.body_id && !has_only_errors) catalogue.keep_only(*options.body_id);
    return catalogue;
}

bool list_bodies(const ListOptions& options, Reporter& reporter) {
    Catalogue catalogue = read_bodies(options.inputs, options, reporter);
    const auto stems = options.out_dir ? assign_file_stems(catalogue.entries) : std::vector<std::string>();
    bool is_clean = catalogue.errors.empty();

    std::vector<Body> bodies;
    for (std::size_t i = 0; i < catalogue.entries.size(); ++i) {
        const Entry& entry = catalogue.entries[i];
        if (!entry.why_skipped.empty()) reporter.notice(entry.id + ": skipped: " + entry.why_skipped);
        for (const std::string& warning : entry.warnings) reporter.warning(entry.id + ": " + warning);
        for (const std::string& error : entry.errors) reporter.error(error);
        is_clean &= entry.errors.empty();
        if (!entry.body) continue;
        bodies.push_back(*entry.body);
        if (options.out_dir) {
            write_text(*options.out_dir / (stems[i] + definition_suffix),
                       definition_json(bodies.back(), *options.out_dir));
        }
    }
    if (options.as_json) {
        reporter.result(definitions_json(bodies));
    } else if (!bodies.empty()) {
        reporter.result(table_of(bodies));
    }
    return is_clean;
}

}  // namespace terrella
