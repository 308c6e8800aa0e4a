#include "publish/tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "pack/manifest.h"
#include "publish/tree_paths.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

bool is_on_ladder(std::string_view name) {
    return std::ranges::count(channel_ladder, name) > 0;
}

/// What the game takes from its own copy of the manifest, in words. An entry has only the last two.
std::map<std::string, std::string> built_in(const Json& manifest) {
    std::map<std::string, std::string> facts;
    if (const auto radius_m = number_at(manifest, "radius")) facts["radius"] = fmt::format("{} m", *radius_m);
    const auto offset_m = number_at(manifest, "height_offset");
    const auto span_m = number_at(manifest, "max_height");
    if (offset_m && span_m)
        facts["range"] = fmt::format("{:.12g} to {:.12g} m", *offset_m + 0.0, *offset_m + *span_m);
    const auto tile_res = number_at(manifest, "tile_res");
    const auto nside_min = number_at(manifest, "nside_min");
    const auto nside_max = number_at(manifest, "nside_max");
    if (tile_res && nside_min && nside_max)
        facts["tiling"] = fmt::format("nside {} to {} at tile_res {}", *nside_min, *nside_max, *tile_res);
    return facts;
}

}  // namespace

std::vector<std::string> Tree::body_folders() const {
    std::vector<std::string> names = Folder(root_).names();
    std::erase_if(names, [&](const std::string& name) {
        std::error_code ignored;
        return !is_planet_name(name) || !fs::is_directory(root_ / name, ignored);
    });
    return names;
}

std::set<std::string> Tree::bodies(const std::vector<Channel>& channels,
                                   const std::vector<std::string>& chosen) const {
    const std::vector<std::string> folders = body_folders();
    std::set<std::string> all(folders.begin(), folders.end());
    for (const Channel& channel : channels) {
        for (const std::string& body : channel.bodies()) all.insert(body);
    }
    for (const std::string& body : chosen) {
        if (!all.contains(body))
            throw Error(fmt::format("{}: has no body \"{}\"; --list shows them", root_.string(), body));
    }
    return chosen.empty() ? all : std::set<std::string>(chosen.begin(), chosen.end());
}

Path Tree::channel_path(std::string_view name) const {
    return root_ / channels_folder_name / fmt::format("{}.json", name);
}

Channel Tree::channel(std::string_view name) const {
    if (!is_on_ladder(name) && !(is_tree_name(name) && fs::exists(channel_path(name)))) {
        throw UsageError(fmt::format("unknown channel \"{}\"; expected {}", name, one_of(channel_ladder)));
    }
    for (const std::string_view other : channel_ladder) const Channel readable(channel_path(other));
    return Channel(channel_path(name));
}

std::vector<Channel> Tree::channels() const {
    std::vector<Channel> all;
    all.reserve(channel_ladder.size());
    for (const std::string_view name : channel_ladder) all.emplace_back(channel_path(name));
    const Path folder = root_ / channels_folder_name;
    if (!fs::exists(fs::symlink_status(folder))) return all;
    for (const std::string& name : Folder(folder).names()) {
        if (name.ends_with(".json") && !name.starts_with('.') && !is_on_ladder(Path(name).stem().string()))
            all.emplace_back(folder / name);
    }
    return all;
}

Path Tree::latest_path(const std::string& body) const {
    return root_ / body / latest_file_name;
}

Json Tree::latest(const std::string& body) const {
    return is_tree_name(body) ? read_if_sound(latest_path(body)) : Json();
}

std::unique_ptr<Folder> Tree::lock() const {
    auto folder = std::make_unique<Folder>(root_);
    take_lock(*folder);
    return folder;
}

std::unique_ptr<Folder> Tree::lock_planet(const std::string& planet) const {
    auto folder = std::make_unique<Folder>(Folder(root_), planet);
    take_lock(*folder);
    return folder;
}

void Tree::take_lock(const Folder& folder) const {
    folder.lock([&] {
        reporter_.notice(
            fmt::format("Waiting for another command that has locked {}", folder.path().string()));
    });
}

void Tree::warn_of_new_build(const Channel& channel, const std::string& body, const Json& manifest) const {
    const Json old = channel.entry(body).is_null() ? latest(body) : channel.entry(body);
    if (!is_tree_name(body) || !is_tree_name(version_of(old))) return;
    const Json old_manifest = read_if_sound(root_ / body / version_of(old) / manifest_file_name);
    const auto before = built_in(old_manifest.is_null() ? old : old_manifest);
    std::vector<std::string> changes;
    for (const auto& [name, fact] : built_in(manifest)) {
        if (before.contains(name) && before.at(name) != fact)
            changes.push_back(fmt::format("the {} is {}, and was {}", name, fact, before.at(name)));
    }
    if (changes.empty()) return;
    reporter_.warning(fmt::format("{} in {} needs a new build of the game, with the new manifest: {}", body,
                                  channel.name(), fmt::join(changes, "; ")));
}

void Tree::warn_of_dangling(const std::vector<Channel>& channels, const std::string& body) const {
    const auto check = [&](const Path& pointer, const Json& entry) {
        std::error_code ignored;
        if (entry.is_null() || is_other_dataset(entry) ||
            fs::is_directory(root_ / body / version_of(entry), ignored))
            return;
        reporter_.warning(fmt::format("{}: names {}/{}, which is missing; publish it again", pointer.string(),
                                      body, version_of(entry)));
    };
    for (const Channel& channel : channels) check(channel.path(), channel.entry(body));
    check(latest_path(body), latest(body));
}

std::string describe_change(const Channel& channel, const std::string& body, const Json& entry) {
    const Json old = channel.entry(body);
    const auto name = [](const Json& one) { return one.is_null() ? "not listed" : version_of(one); };
    return fmt::format("{}: {} {} ({})\n", channel.name(), body, name(entry),
                       is_alike(old, entry) ? "no change" : "was " + name(old));
}

}  // namespace terrella
