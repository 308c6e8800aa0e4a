#include "publish/version_writer.h"

#include <map>
#include <set>

#include "base/atomic_file.h"
#include "base/parallel.h"
#include "publish/tile_file.h"

namespace terrella {
namespace {

using Kind = VersionFile::Kind;

std::string level_name(Shard shard) {
    return Path(shard.path()).parent_path().string();
}

std::string shard_name(Shard shard) {
    return Path(shard.path()).filename().string();
}

void keep_only(const Folder& folder, const std::set<std::string>& names) {
    for (const std::string& name : folder.names()) {
        if (!names.contains(name)) folder.remove(name);
    }
}

void put_hidden(const Folder& folder, const std::string& name, std::string_view bytes) {
    while (!folder.create(name, bytes) && folder.read(name) != bytes) folder.remove(name);
}

void put_visible(const Folder& folder, const std::string& name, std::string_view bytes) {
    if (folder.read(name) != bytes) write_text(folder.path() / name, bytes);
}

/// Calls `work` with each shard and its folder, on all cores. Threads that work in different folders do not
/// wait for each other in the file system.
void for_each_shard(const Folder& folder, const std::vector<Shard>& shards, const Progress& progress,
                    const std::function<void(const Folder&, Shard)>& work) {
    parallel_in_order(shards.size(), 16 * thread_count(), [&](std::size_t at) {
        work(Folder(Folder(folder, level_name(shards[at])), shard_name(shards[at])), shards[at]);
        return [&, at] {
            if (progress) progress(at + 1, shards.size());
        };
    });
}

/// Removes the levels and shards that another pack of the same version left.
void keep_only_folders(const Folder& folder, const std::vector<Shard>& shards) {
    std::map<std::string, std::set<std::string>> shards_by_level;
    for (const Shard shard : shards) shards_by_level[level_name(shard)].insert(shard_name(shard));
    for (const std::string& name : folder.names()) {
        if (shards_by_level.contains(name)) {
            keep_only(Folder(folder, name), shards_by_level[name]);
        } else {
            folder.remove(name);
        }
    }
}

}  // namespace

std::uint64_t require_room_for_version(const Path& folder, const PackVersion& version, bool compresses,
                                       std::uint64_t tiles_there) {
    const std::vector<Shard> shards = shards_of(version.pack().layout());
    const std::uint64_t tiles = version.tile_count();
    constexpr std::uint64_t most_sampled = 256;
    const std::uint64_t stride = divide_up(tiles, most_sampled);
    std::vector<std::uint64_t> sampled_bytes;
    std::uint64_t rank = 0;
    for (const Shard shard : shards) {
        for (const std::uint64_t index : version.stored_in(shard)) {
            if (rank++ % stride == 0)
                sampled_bytes.push_back(
                    version.bytes_of({Kind::tile, shard.level, index}, compresses)->size());
        }
    }
    const std::uint64_t new_tiles = tiles - std::min(tiles, tiles_there);
    // Each shard has a folder and a present.bin. The rest is for levels, the manifest, the floor and the
    // pointers.
    const std::uint64_t other_files = divide_up(2 * shards.size() * new_tiles, tiles) + 24;
    constexpr std::uint64_t name_bytes = 40;
    return require_room_for_files(
        folder, {new_tiles, std::move(sampled_bytes)}, other_files,
        name_bytes * new_tiles + version.bytes_of({Kind::floor}, compresses)->size());
}

std::uint64_t count_tile_files(const Path& folder, const Layout& layout) {
    std::uint64_t count = 0;
    for (const Shard shard : shards_of(layout)) {
        if (std::filesystem::is_directory(folder / shard.path()))
            count += to_size(std::ranges::count_if(Folder(folder / shard.path()).names(), is_tile_file_name));
    }
    return count;
}

void write_version(const Folder& folder, const PackVersion& version, bool compresses,
                   const Progress& progress) {
    const std::vector<Shard> shards = shards_of(version.pack().layout());
    keep_only_folders(folder, shards);
    for_each_shard(folder, shards, progress, [&](const Folder& place, Shard shard) {
        const std::vector<std::string> names = place.names();
        std::set<std::string> strays(names.begin(), names.end());
        const auto put = [&](const std::string& name, const VersionFile& file) {
            put_hidden(place, name, *version.bytes_of(file, compresses));
            strays.erase(name);
        };
        for (const std::uint64_t index : version.stored_in(shard))
            put(tile_file_name(index), {Kind::tile, shard.level, index});
        put(std::string(presence_file_name), {Kind::presence, shard.level, shard.index});
        for (const std::string& name : strays) place.remove(name);
    });
    for (const VersionFile file : {VersionFile{Kind::floor}, VersionFile{Kind::manifest}})
        put_hidden(folder, file.path(), *version.bytes_of(file, compresses));
}

void repair_version(const Folder& folder, const PackVersion& version, bool compresses,
                    const std::vector<Shard>& faulty_shards, const Progress& progress) {
    for_each_shard(folder, faulty_shards, progress, [&](const Folder& place, Shard shard) {
        remove_abandoned_files(place.path());
        const std::vector<std::string> names = place.names();
        std::set<std::string> strays(names.begin(), names.end());
        for (const std::uint64_t index : version.stored_in(shard)) {
            const std::string name = tile_file_name(index);
            strays.erase(name);
            if (!tile_file_fault(place.read(name).value_or(""), version.pack().layout().tile_bytes()).empty())
                write_text(place.path() / name,
                           *version.bytes_of({Kind::tile, shard.level, index}, compresses));
        }
        put_visible(place, std::string(presence_file_name),
                    *version.bytes_of({Kind::presence, shard.level, shard.index}));
        for (const std::string& name : strays) {
            if (is_tile_file_name(name)) place.remove(name);
        }
    });
    remove_abandoned_files(folder.path());
    const std::string floor =
        version.floor([&](const VersionFile& tile) { return folder.read(tile.path()).value_or(""); });
    put_visible(folder, std::string(floor_file_name), floor);
    put_visible(folder, std::string(manifest_file_name), *version.bytes_of({Kind::manifest}));
}

}  // namespace terrella
