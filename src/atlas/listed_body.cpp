#include "atlas/listed_body.h"

#include <fmt/format.h>

#include <chrono>

#include "base/digest.h"
#include "base/secrets.h"
#include "body/definition.h"
#include "sources/inputs.h"

namespace terrella {
namespace {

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
    std::vector<Path> named = body ? files_named_by(*body) : std::vector<Path>();
    if (kind == "site") named.push_back(file);
    if (body) inputs += definition_json(*body);
    FileStamps of_named;
    for (const Path& one : files_behind(named)) {
        of_named.add(one);
        stamps.add(one);
    }

    // A database has no date, and is read afresh each time the program starts.
    static const auto start = std::chrono::system_clock::now().time_since_epoch().count();
    if (names_database(file.string()) || (body && names_database(body->own_ground.terrain)))
        inputs += std::to_string(start);
    version = digest_of(inputs + of_named.text()).substr(0, 16);
}

}  // namespace terrella
