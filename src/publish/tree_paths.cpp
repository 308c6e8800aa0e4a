#include "publish/tree_paths.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>

#include "base/files.h"
#include "base/text.h"
#include "pack/manifest.h"

namespace terrella {
namespace {

/// Takes the first step off `path`.
std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

/// The 16 of "n16", or 0.
std::uint64_t number_in(std::string_view step) {
    std::uint64_t number = 0;
    if (!step.empty()) std::from_chars(step.data() + 1, step.data() + step.size(), number);
    return number;
}

}  // namespace

bool is_tree_name(std::string_view name) {
    return !first_bad_utf8(name) && safe_file_name(name) == name;
}

bool is_planet_name(std::string_view name) {
    return is_tree_name(name) && lower(name) != channels_folder_name;
}

std::string VersionFile::path() const {
    if (kind == Kind::tile) return Shard{level, index / shard_tiles}.path() + '/' + tile_file_name(index);
    if (kind == Kind::presence) return fmt::format("{}/{}", Shard{level, index}.path(), presence_file_name);
    return std::string(kind == Kind::floor ? floor_file_name : manifest_file_name);
}

std::string Shard::path() const {
    return fmt::format("n{}/f{}", Layout::nside_of(level), index);
}

std::uint64_t Shard::tile_count() const {
    return std::min(Layout::tiles_in(level), shard_tiles);
}

std::vector<Shard> shards_of(const Layout& layout) {
    std::vector<Shard> shards;
    for (int level = layout.coarsest; level <= layout.finest; ++level) {
        for (std::uint64_t index = 0; index * shard_tiles < Layout::tiles_in(level); ++index)
            shards.push_back({level, index});
    }
    return shards;
}

std::string tile_file_name(std::uint64_t index) {
    return fmt::format("f{}.bin", index);
}

bool is_tile_file_name(std::string_view name) {
    return name.starts_with('f') && name.ends_with(".bin");
}

std::optional<VersionFile> parse_version_path(std::string_view path) {
    using enum VersionFile::Kind;
    std::string_view rest = path;
    const std::uint64_t nside = number_in(take_step(rest));
    const std::uint64_t shard = number_in(take_step(rest));
    const int level = std::countr_zero(nside);
    VersionFile file{path.starts_with('f') ? floor : manifest};
    if (nside > 0)
        file = rest.starts_with('f') ? VersionFile{tile, level, number_in(rest)}
                                     : VersionFile{presence, level, shard};
    return file.path() == path ? std::optional(file) : std::nullopt;
}

std::optional<TreePath> parse_tree_path(std::string_view path) {
    using enum TreePath::Kind;
    const std::string_view folder = take_step(path);
    if (folder == channels_folder_name) {
        constexpr std::string_view extension = ".json";
        const std::string_view name = path.substr(0, path.size() - extension.size());
        if (!path.ends_with(extension) || !is_tree_name(name)) return {};
        return TreePath{channel, std::string(name), "", {}};
    }
    if (!is_tree_name(folder)) return {};
    if (path == latest_file_name) return TreePath{latest, std::string(folder), "", {}};
    const std::string_view version = take_step(path);
    const std::optional<VersionFile> file = parse_version_path(path);
    if (!file || !is_tree_name(version)) return {};
    return TreePath{in_version, std::string(folder), std::string(version), *file};
}

}  // namespace terrella
