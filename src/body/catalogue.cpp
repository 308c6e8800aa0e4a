#include "body/catalogue.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/random.h"
#include "base/text.h"
#include "body/classify.h"
#include "body/definition.h"
#include "body/derive.h"
#include "body/file_names.h"
#include "body/keys.h"
#include "body/own_ground.h"
#include "body/page.h"
#include "tables/document.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view no_table_advice =
    "has no table of bodies (one with an ID or Name column, and others such as Type and Radius; or a table "
    "of those under each body's heading)";

Entry entry_of(Body body) {
    Entry entry;
    entry.id = body.id;
    entry.body = std::move(body);
    return entry;
}

void read_definition(const Path& path, const Overrides& overrides, Catalogue& catalogue) {
    std::vector<std::string> warnings;
    const Body body = parse_definition(
        read_text(path), path.string(), [&](const std::string& warning) { warnings.push_back(warning); },
        path.parent_path());
    catalogue.entries.push_back(entry_of(overrides.resolve(body)));
    for (const std::string& doubt : doubts_about(*catalogue.entries.back().body))
        warnings.push_back(path.string() + ": " + doubt);
    catalogue.entries.back().warnings = warnings;
}

std::vector<Path> pages_under(const Path& folder) {
    std::vector<Path> pages;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied), end;
         at != end; ++at) {
        // An open workbook has a lock file beside it.
        const std::string name = at->path().filename().string();
        const bool is_hidden = name.starts_with('.') || name.starts_with("~$");
        if (is_hidden) at.disable_recursion_pending();
        const bool is_plain = document_kind(at->path()) == DocumentKind::plain_text;
        if (!is_hidden && !is_plain && is_page(at->path()) && at->is_regular_file())
            pages.push_back(at->path());
    }
    std::sort(pages.begin(), pages.end());
    return pages;
}

template <class Read>
void recording_errors(Catalogue& catalogue, const Read& read) {
    try {
        read();
    } catch (const Error& error) {
        catalogue.errors.emplace_back(error.what());
    }
}

void read_input(const Path& input, const Overrides& overrides, Catalogue& catalogue) {
    if (fs::is_directory(input)) {
        const std::size_t before = catalogue.entries.size();
        for (const Path& page : pages_under(input)) {
            recording_errors(catalogue, [&] {
                if (read_page(page, overrides, catalogue)) return;
                catalogue.notices.push_back(
                    fmt::format("{}: skipped: it has no table of bodies", page.string()));
            });
        }
        if (catalogue.entries.size() == before) {
            throw Error(fmt::format("{}: no page in this folder has a table of bodies", input.string()));
        }
        return;
    }
    require_readable(input);
    if (names_settlements(input)) {
        throw Error(
            fmt::format("{}: holds settlements, not a body; name the body's definition, page or world file",
                        input.string()));
    }
    if (is_definition(input)) return read_definition(input, overrides, catalogue);
    if (!is_page(input)) {
        throw Error(
            fmt::format("{}: expected a page (.md or .wiki), a spreadsheet (.csv, .tsv, .xlsx or .ods), a "
                        "definition (.json) or a folder",
                        input.string()));
    }
    if (!read_page(input, overrides, catalogue)) {
        throw Error(fmt::format("{}: {}{}", input.string(), no_table_advice,
                                extension_of(input) == ".csv"
                                    ? "; if it holds heights, its first row must be the headings"
                                    : ""));
    }
}

}  // namespace

void Overrides::add(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    try {
        if (equals == std::string::npos) throw Error("expected KEY=VALUE, as in land_fraction=0.4");
        values.emplace_back(trim(assignment.substr(0, equals)), assignment.substr(equals + 1));
        Body trial;
        set_value(trial, values.back().first, values.back().second);
    } catch (const Error& error) {
        throw UsageError(fmt::format("--set {}: {}", assignment, error.what()));
    }
}

void Overrides::add_ground(const std::string& key, const std::string& text) {
    OwnGround trial;
    try {
        set_ground_value(trial, key, text);
    } catch (const Error& error) {
        throw UsageError(fmt::format("{}: {}", key, error.what()));
    }
    // A file goes first, since it clears the settings of the one before.
    values.emplace(trial.terrain.empty() && trial.sketch.empty() ? values.end() : values.begin(), key, text);
}

Body Overrides::resolve(Body body) const {
    for (const auto& [key, text] : values) set_value(body, key, text);
    if (reroll) {
        const std::int64_t own_seed = body.given.contains("seed") ? body.seed : seed_of(body.id);
        body.seed = Key(static_cast<std::uint64_t>(own_seed))[*reroll].bits32();
        body.given.emplace("seed");
    }
    body = derive(std::move(body));
    if (recolor) recolor(body);
    return body;
}

void Catalogue::keep_only(const std::string& id) {
    auto found =
        std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.id == id; });
    if (found == entries.end()) {
        found = std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
            return lower(entry.id) == lower(id) || (entry.body && lower(entry.body->name) == lower(id));
        });
    }
    if (found != entries.end()) {
        const auto is_namesake = [&](const Entry& entry) { return entry.id == found->id; };
        if (std::count_if(entries.begin(), entries.end(), is_namesake) > 1) {
            found->warnings.emplace_back("several bodies have this ID; using the first");
        }
        entries = {*found};
        return;
    }
    if (entries.empty() && !errors.empty()) throw Error(errors.front());
    std::vector<std::string_view> ids;
    ids.reserve(entries.size());
    for (const Entry& entry : entries) ids.emplace_back(entry.id);
    const std::string choices = ids.size() <= 20 ? "expected " + one_of(ids) : "`terrella bodies` lists them";
    throw Error(fmt::format("there is no body \"{}\"; {}", id, choices));
}

bool is_page(const Path& path) {
    return document_kind(path) != DocumentKind::none;
}

bool is_definition(const Path& path) {
    return extension_of(path) == ".json";
}

Catalogue read_catalogue(std::span<const Path> inputs, const Overrides& overrides) {
    Catalogue catalogue;
    if (inputs.empty()) {
        Body world;
        set_value(world, "id", "world");
        set_value(world, "planet_class", "temperate");
        catalogue.entries.push_back(entry_of(overrides.resolve(world)));
    }
    for (const Path& input : inputs) {
        // A shell's wildcard picks them up along with definitions.
        if (inputs.size() > 1 && (names_settlements(input) || is_report(input))) {
            catalogue.notices.push_back(fmt::format("{}: skipped: it {}", input.string(),
                                                    is_report(input) ? "is a report" : "holds settlements"));
            continue;
        }
        recording_errors(catalogue, [&] { read_input(input, overrides, catalogue); });
    }
    return catalogue;
}

}  // namespace terrella
