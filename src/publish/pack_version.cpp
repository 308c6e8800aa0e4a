#include "publish/pack_version.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "publish/tile_file.h"

namespace terrella {
namespace {

Path pack_at(const Path& path) {
    const std::optional<Path> pack = find_pack(path);
    if (!pack && std::filesystem::is_directory(path)) {
        throw Error(fmt::format("{}: has no {}; name a pack or its <planet>_chunks folder", path.string(),
                                pack_file_name));
    }
    return pack.value_or(path);
}

Json manifest_of(const PackFile& pack) {
    try {
        return parse_exactly(pack.embedded_json());
    } catch (const Error& error) {
        throw Error(fmt::format("{}: its manifest is damaged: {}", pack.path().string(), error.what()));
    }
}

}  // namespace

PackVersion::PackVersion(const Path& path, const std::optional<std::string>& planet)
    : pack_(pack_at(path)), planet_(planet.value_or(pack_.manifest().planet_name)) {
    const Json manifest = manifest_of(pack_);
    manifest_text_ = tree_json_text(manifest);
    version_ = text_at(manifest, "data_version");
    if (version_.empty()) version_ = no_data_version;
    if (!is_planet_name(planet_)) {
        throw Error(
            fmt::format("{}: the planet's name {} cannot be a folder of the tree; give another with --planet",
                        pack_.path().string(), excerpt_of(planet_)));
    }
    if (!is_tree_name(version_) || lower(version_).starts_with(latest_file_name)) {
        throw Error(fmt::format("{}: its data_version {} cannot be a folder of the tree; pack it again",
                                pack_.path().string(), excerpt_of(version_)));
    }
}

bool PackVersion::has_data_version() const {
    return version_ != no_data_version;
}

Json PackVersion::entry() const {
    const Layout& layout = pack_.layout();
    return {{"data_version", version_},
            {"nside_min", Layout::nside_of(layout.coarsest)},
            {"nside_max", Layout::nside_of(layout.finest)},
            {"shard_tiles", shard_tiles},
            {"floor_nside_max", Layout::nside_of(floor_level)},
            {"tile_res", layout.tile_res}};
}

std::optional<std::string> PackVersion::bytes_of(const VersionFile& file, bool compresses) const {
    if (file.kind == VersionFile::Kind::manifest) return manifest_text_;
    if (file.kind == VersionFile::Kind::tile) {
        const std::string_view samples = samples_of(file.level, file.index);
        if (samples.empty()) return {};
        pack_.tiles().note_read();
        return tile_file(samples, compresses);
    }
    if (file.kind == VersionFile::Kind::presence) {
        if (file.index >= divide_up(tiles_in(file.level), shard_tiles)) return {};
        std::vector<std::uint8_t> bits(divide_up(Shard{file.level}.tile_count(), 8));
        for (const std::uint64_t index : stored_in({file.level, file.index}))
            bits[index % shard_tiles / 8] |= static_cast<std::uint8_t>(1U << index % 8);
        return std::string(bits.begin(), bits.end());
    }
    return floor(
        [&](const VersionFile& tile) { return tile_file(samples_of(tile.level, tile.index), compresses); });
}

std::string PackVersion::floor(const std::function<std::string(const VersionFile&)>& file_of) const {
    std::vector<FloorTile> tiles;
    for (int level = 0; level <= floor_level; ++level) {
        for (const std::uint64_t index : stored_in({level, 0}))
            tiles.push_back({level, index, file_of({VersionFile::Kind::tile, level, index})});
    }
    return floor_file(tiles);
}

std::uint64_t PackVersion::tile_count() const {
    return (pack_.tiles().end_offset() - pack_.header().tiles_offset) / pack_.layout().tile_bytes();
}

std::string_view PackVersion::samples_of(int level, std::uint64_t index) const {
    if (index >= tiles_in(level)) return {};
    const std::uint8_t* bytes = pack_.tiles().find({level, static_cast<healpix::Index>(index)});
    if (bytes == nullptr) return {};
    return {reinterpret_cast<const char*>(bytes), pack_.layout().tile_bytes()};
}

std::vector<std::uint64_t> PackVersion::stored_in(Shard shard) const {
    std::vector<std::uint64_t> indices;
    const std::uint64_t end = std::min(tiles_in(shard.level), (shard.index + 1) * shard_tiles);
    for (std::uint64_t index = shard.index * shard_tiles; index < end; ++index) {
        if (!samples_of(shard.level, index).empty()) indices.push_back(index);
    }
    return indices;
}

std::uint64_t PackVersion::tiles_in(int level) const {
    const Layout& layout = pack_.layout();
    return level < layout.coarsest || level > layout.finest ? 0 : Layout::tiles_in(level);
}

}  // namespace terrella
