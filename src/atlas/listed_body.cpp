#include "atlas/listed_body.h"

#include <fmt/format.h>

#include <chrono>
#include <set>

#include "base/secrets.h"
#include "body/definition.h"
#include "site/digest.h"
#include "site/recipe.h"
#include "sources/recipe_outline.h"

namespace terrella {
namespace {

/// With whatever it names, if it is a recipe.
void stamp_all(const Path& file, std::set<Path>& seen, FileStamps& stamps) {
    std::error_code ignored;
    if (!seen.insert(std::filesystem::weakly_canonical(file, ignored)).second) return;
    stamps.add(file);
    if (!is_recipe(file)) return;
    try {
        for (const Path& named : outline_of_recipe(file).files) stamp_all(named, seen, stamps);
    } catch (const Error&) {
        // Opening the body will say what is wrong.
    }
}

/// Those that change the ground of a source that has no definition.
std::string flags_text(const SourceOptions& options) {
    const PlanetSettings& settings = options.settings;
    const auto choice = [](std::optional<bool> flag) { return flag ? int{*flag} : -1; };
    return fmt::format("{} {} {} {} {} {} {} {}", options.nside.value_or(0), settings.radius_m.value_or(0),
                       choice(settings.has_sea), choice(settings.thins), choice(settings.is_constrained),
                       options.contour_layer.value_or(""), options.field.value_or(""),
                       options.palette_file ? digest_of_file(*options.palette_file) : "");
}

}  // namespace

void ListedBody::seal() {
    const bool is_simulated = kind == "simulated";
    // Editing one row of a page leaves the others as they were, so its date does not count.
    std::string inputs = digest_of_program() + flags_text(options) + (is_simulated ? "" : stamps.text());
    std::vector<Path> named;
    if (kind == "site") named.push_back(file);
    if (body) {
        inputs += definition_json(*body);
        for (const ListedSite& site : body->sites) named.emplace_back(site.recipe);
        const std::string ground = body->own_ground.terrain + body->own_ground.sketch;
        if (is_simulated && !ground.empty()) named.emplace_back(ground);
    }
    std::set<Path> seen;
    FileStamps of_named;
    for (const Path& one : named) stamp_all(one, seen, of_named);
    for (const Path& one : seen) stamps.add(one);

    // A database has no date, and is read afresh each time the program starts.
    static const auto start = std::chrono::system_clock::now().time_since_epoch().count();
    if (names_database(file.string()) || (body && names_database(body->own_ground.terrain)))
        inputs += std::to_string(start);
    version = digest_of(inputs + of_named.text()).substr(0, 16);
}

}  // namespace terrella
