#include "opening/body_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "base/numbers.h"
#include "base/text.h"
#include "body/own_ground.h"
#include "body/words.h"
#include "pack/pack_file.h"
#include "tables/document.h"

namespace terrella {
namespace {

/// GeoJSON is often saved as .json.
bool holds_features(const Path& path) {
    std::string start(4096, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), to_int(start.size()));
    return start.find("\"FeatureCollection\"") != std::string::npos ||
           start.find("\"features\"") != std::string::npos ||
           start.find("\"coordinates\"") != std::string::npos;
}

/// Contours and grids of heights are delimited text too. They start with numbers, or name their coordinates.
bool holds_coordinates(const Path& path) {
    std::string start(4096, '\n');
    std::ifstream(path, std::ios::binary).read(start.data(), to_int(start.size()));
    std::string line = start.substr(0, start.find_first_of("\r\n"));
    std::erase_if(line, [](char letter) { return letter == 0 || (letter & 0x80) != 0 || letter == '"'; });
    std::ranges::replace(line, '|', ' ');
    const bool has_only_numbers = !line.empty() &&
                                  line.find_first_not_of("0123456789+-.eE,; \t") == std::string::npos &&
                                  line.find_first_of("0123456789") != std::string::npos;
    return has_only_numbers || has_listed_word(line, "wkt,geom,geometry,ncols") ||
           (has_listed_word(line, "x,lon,long,lng,longitude") && has_listed_word(line, "y,lat,latitude"));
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
    for (const std::string& warning : catalogue.warnings) warn(warning);
    if (options.body_id) catalogue.keep_only(*options.body_id);
    if (catalogue.entries.empty()) throw Error(fmt::format("{}: its table has no rows", path.string()));
    if (catalogue.entries.size() == 1) return catalogue.entries.front();

    std::vector<std::string_view> ids;
    ids.reserve(catalogue.entries.size());
    for (const Entry& entry : catalogue.entries) ids.emplace_back(entry.id);
    throw UsageError(fmt::format("{}: has {} bodies; choose one with {} ({})", path.string(), ids.size(),
                                 options.body_flag,
                                 ids.size() <= 20 ? one_of(ids) : "`terrella bodies` lists them"));
}

}  // namespace

void refuse_flag(bool is_given, std::string_view flag, std::string_view meant_for, const std::string& source,
                 std::string_view kind) {
    if (!is_given) return;
    throw UsageError(fmt::format("{} is for {}, and {} is {}; leave it out", flag, meant_for, source, kind));
}

void BodyOptions::refuse_for(const std::string& source, std::string_view kind) const {
    constexpr std::string_view meant_for = "tables and definitions";
    refuse_flag(body_id.has_value(), body_flag, meant_for, source, kind);
    refuse_flag(overrides.reroll.has_value(), "--seed", meant_for, source, kind);
    for (const auto& [key, text] : overrides.values) {
        refuse_flag(true, is_ground_key(key) ? "--" + key.substr(0, key.find('.')) : "--set", meant_for,
                    source, kind);
    }
    refuse_flag(nside.has_value(), nside_flag, meant_for, source, kind);
}

bool holds_bodies(const Path& path) {
    if (find_pack(path)) return false;
    std::error_code ignored;
    // A file geodatabase is a folder.
    if (std::filesystem::is_directory(path, ignored))
        return extension_of(path.has_filename() ? path : path.parent_path()) != ".gdb";
    const DocumentKind kind = document_kind(path);
    if (kind == DocumentKind::delimited || kind == DocumentKind::plain_text) return !holds_coordinates(path);
    return is_page(path) || (is_definition(path) && !holds_features(path));
}

Body choose_body(const Path& path, const BodyOptions& options, const Warn& warn) {
    const Entry entry = choose_entry(path, options, warn);
    if (!entry.why_skipped.empty()) {
        throw Error(fmt::format("{}: cannot make {}: {}", path.string(), entry.id, entry.why_skipped));
    }
    if (!entry.body) throw Error(fmt::format("{}", fmt::join(entry.errors, "\n")));
    for (const std::string& warning : entry.warnings) warn(warning);
    return *entry.body;
}

}  // namespace terrella
