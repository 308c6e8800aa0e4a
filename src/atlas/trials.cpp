#include "atlas/trials.h"

#include <fmt/format.h>

#include <ranges>

#include "atlas/replies.h"
#include "base/atomic_file.h"
#include "base/text.h"
#include "body/definition.h"
#include "body/file_names.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

Overrides overrides_of(std::string_view changes) {
    Overrides overrides;
    for (const auto change : std::views::split(changes, ',')) {
        overrides.add({change.begin(), change.end()});
        if (is_listed(overrides.values.back().first, "seed,planet_class,sea_rise_m,axial_tilt")) continue;
        throw UsageError(
            fmt::format("a trial cannot change {}; expected seed, planet_class, sea_rise_m or axial_tilt",
                        overrides.values.back().first));
    }
    if (overrides.values.empty()) throw UsageError("a trial needs changes after its @, such as seed=7");
    return overrides;
}

std::string id_for(std::string_view name) {
    constexpr std::size_t longest = 100;
    const auto is_control = [](unsigned char letter) { return letter < ' '; };
    if (name.empty() || name == "rand" || name.size() > longest || first_bad_utf8(name) ||
        std::ranges::any_of(name, is_control))
        throw UsageError(
            fmt::format("name: expected one line of 1 to {} letters, other than \"rand\"", longest));
    std::string id = safe_file_name(name);
    std::ranges::replace_if(
        id, [](char letter) { return letter == ' ' || letter == trial_mark; }, '_');
    return id;
}

/// Returns false if the name is taken.
bool write_new_text(const Path& path, std::string_view text) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) return false;
    AtomicFile file(path);
    file.write(text);
    // A link is refused if the name has been taken meanwhile, as a rename is not. Some disks have no links.
    fs::create_hard_link(file.temporary_path(), path, error);
    if (error == std::errc::file_exists) return false;
    if (error) file.commit();
    return true;
}

}  // namespace

ListedBody trial_of(const ListedBody& base, std::string_view changes) {
    if (!base.error.empty()) throw Error(base.error);
    if (!base.body) throw UsageError(base.id + " is not a simulated world, so it has nothing to try");
    const Overrides own = overrides_of(changes);
    ListedBody trial = base;
    trial.key = fmt::format("{}{}{}", base.key, trial_mark, changes);
    trial.kind = "simulated";
    trial.trial = Trial{base.key, own.values};
    trial.file = base.definition;
    trial.drawn_globe.clear();
    trial.warnings.clear();

    Overrides& all = trial.options.overrides;
    for (const auto& change : own.values) {
        all.values.push_back(change);
        if (change.first == "seed") all.reroll.reset();
    }
    // A moon's orbit follows its planet's row, so the page is read again as the command would read it.
    trial.body = trial.file.empty() ? all.resolve(*base.body)
                                    : choose_body(trial.file, trial.options, [](const std::string&) {});
    trial.radius_m = trial.body->radius_m();
    trial.seal();
    return trial;
}

Path save_trial(const ListedBody& trial, std::string_view name, Shelf& shelf) {
    if (!trial.trial)
        throw UsageError(fmt::format("{} is not a trial, so there is nothing to save", trial.key));
    Body body = *trial.body;
    body.name = trim(name);
    body.id = id_for(body.name);
    // Otherwise the seed would follow the new id.
    body.given.insert({"name", "seed"});

    Path file = shelf.folder() / (body.id + definition_suffix);
    const auto listing = shelf.current();
    const bool is_listed = std::ranges::any_of(listing->bodies, [&](const SharedBody& other) {
        return lower(other->key) == lower(body.id) || lower(other->name()) == lower(body.name);
    });
    if (is_listed || !write_new_text(file, definition_json(body, shelf.folder())))
        throw Refusal(409, fmt::format("there is a {} already; choose another name", body.name));
    shelf.include(file);
    return file;
}

}  // namespace terrella
