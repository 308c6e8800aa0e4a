#include "sources/inputs.h"

#include <algorithm>
#include <chrono>

#include "base/digest.h"
#include "body/catalogue.h"
#include "body/definition.h"
#include "gis/dataset_files.h"
#include "site/recipe.h"
#include "sources/recipe_outline.h"
#include "sources/settings.h"

namespace terrella {
namespace {

std::vector<Path> files_named_in(const Path& file) {
    try {
        if (is_recipe(file)) return outline_of_recipe(file).files;
        if (!is_definition(file)) return {};
        const Warn ignore = [](const std::string&) {};
        return files_named_by(parse_definition(read_text(file), file.string(), ignore, file.parent_path()));
    } catch (const Error&) {
        // Opening the source will say what is wrong.
        return {};
    }
}

}  // namespace

std::vector<Path> files_named_by(const Body& body) {
    std::vector<Path> files;
    for (const std::string& ground : {body.own_ground.terrain, body.own_ground.sketch}) {
        if (!ground.empty()) files.emplace_back(ground);
    }
    if (!body.own_ground.terrain.empty()) {
        if (const auto settings = find_settings({}, body.own_ground.terrain)) files.push_back(*settings);
    }
    for (const ListedSite& site : body.sites) files.emplace_back(site.recipe);
    return files;
}

std::set<Path> files_behind(std::vector<Path> files) {
    std::set<Path> seen;
    while (!files.empty()) {
        std::error_code ignored;
        const Path file = std::move(files.back());
        files.pop_back();
        if (!seen.insert(std::filesystem::weakly_canonical(file, ignored)).second) continue;
        for (Path& named : files_named_in(file)) files.push_back(std::move(named));
    }
    return seen;
}

std::string digest_of_inputs(const std::vector<Path>& files, std::filesystem::file_time_type read_at) {
    std::vector<Path> all;
    for (const Path& input : files_behind(files)) {
        const std::vector<Path> parts = files_of_dataset(input);
        if (parts.empty()) return {};
        all.insert(all.end(), parts.begin(), parts.end());
    }
    const std::string digest = digest_of_files(all);
    const auto is_newer = [&](const Path& file) {
        std::error_code ignored;
        const auto saved_at = std::filesystem::last_write_time(file, ignored);
        // A date in the future is another machine's clock.
        return saved_at > read_at && saved_at <= std::chrono::file_clock::now();
    };
    return std::ranges::any_of(all, is_newer) ? "" : digest;
}

}  // namespace terrella
