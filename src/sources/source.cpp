#include "sources/source.h"

#include <fmt/format.h>

#include "base/text.h"
#include "gis/elevation.h"
#include "world/simulate.h"
#include "world/world.h"
#include "world/world_file.h"

namespace terrella {
namespace {

void refuse_flag(bool is_given, std::string_view flag, std::string_view meant_for, const Path& path,
                 std::string_view kind) {
    if (!is_given) return;
    throw UsageError(
        fmt::format("{} is for {}, and {} is {}; leave it out", flag, meant_for, path.string(), kind));
}

void refuse_raster_flags(const SourceOptions& options, const Path& path, std::string_view kind) {
    refuse_flag(options.radius_m.has_value(), "--radius-m", "rasters", path, kind);
    refuse_flag(options.has_sea.has_value(), options.has_sea == true ? "--sea" : "--no-sea", "rasters", path,
                kind);
}

Entry choose_entry(const Path& path, const BodyOptions& options, const Warn& warn) {
    Catalogue catalogue = read_catalogue({&path, 1}, options.overrides);
    // One bad page of a folder need not be the page that is wanted.
    const bool can_go_on = std::filesystem::is_directory(path) && !catalogue.entries.empty();
    for (const std::string& error : catalogue.errors) {
        if (!can_go_on) throw Error(error);
        warn(error);
    }
    for (const std::string& notice : catalogue.notices) warn(notice);
    if (options.body_id) catalogue.keep_only(*options.body_id);
    if (catalogue.entries.empty()) throw Error(fmt::format("{}: its table has no rows", path.string()));
    if (catalogue.entries.size() == 1) return catalogue.entries.front();

    std::vector<std::string_view> ids;
    ids.reserve(catalogue.entries.size());
    for (const Entry& entry : catalogue.entries) ids.emplace_back(entry.id);
    throw UsageError(fmt::format("{}: has {} bodies; choose one with --body ({})", path.string(), ids.size(),
                                 ids.size() <= 20 ? one_of(ids) : "`terrella bodies` lists them"));
}

WorldGrids simulate_source(const Path& path, const BodyOptions& options, const Warn& warn,
                           const Progress& progress) {
    const Entry entry = choose_entry(path, options, warn);
    if (const std::string reason = why_not_simulated(entry); !reason.empty()) {
        throw Error(fmt::format("{}: cannot make {}: {}", path.string(), entry.id, reason));
    }
    if (!entry.body) throw Error(fmt::format("{}", fmt::join(entry.errors, "\n")));
    for (const std::string& warning : entry.warnings) warn(warning);
    const Warn warn_of_body = [&](const std::string& warning) { warn(entry.id + ": " + warning); };
    return simulate(*entry.body, options.nside.value_or(default_nside), warn_of_body, progress);
}

}  // namespace

void BodyOptions::refuse_for(const Path& path, std::string_view kind) const {
    constexpr std::string_view meant_for = "tables and definitions";
    refuse_flag(body_id.has_value(), "--body", meant_for, path, kind);
    refuse_flag(overrides.reroll.has_value(), "--seed", meant_for, path, kind);
    refuse_flag(!overrides.values.empty(), "--set", meant_for, path, kind);
    refuse_flag(nside.has_value(), "--nside", meant_for, path, kind);
}

std::unique_ptr<Terrain> open_source(const Path& path, const SourceOptions& options, const Warn& warn,
                                     const Progress& progress) {
    std::error_code ignored;
    if (is_page(path) || is_definition(path) || std::filesystem::is_directory(path, ignored)) {
        refuse_raster_flags(options, path, is_definition(path) ? "a definition" : "a table");
        return world_terrain(simulate_source(path, options, warn, progress));
    }
    require_readable(path);
    if (is_world_file(path)) {
        refuse_raster_flags(options, path, "a world file");
        options.refuse_for(path, "a world file");
        return world_terrain(load_world(path));
    }
    // Opened first, so that a file of an unknown kind is reported as such.
    auto terrain = read_elevation(path, {options.radius_m, options.has_sea}, warn);
    options.refuse_for(path, "a raster");
    return terrain;
}

std::string why_not_simulated(const Entry& entry) {
    if (!entry.body) return entry.why_skipped;
    const ClassKind& kind = kind_of(entry.body->planet_class);
    if (kind.is_simulated) return {};
    std::vector<std::string_view> simulated;
    for (const ClassKind& other : kinds_of(PlanetClass{})) {
        if (other.is_simulated) simulated.push_back(other.name);
    }
    return fmt::format("its class is {}, and only {} worlds are simulated", kind.name, one_of(simulated));
}

}  // namespace terrella
