// The paths of a published tree, which are also its URLs. The format is described in docs/dshp.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pack/layout.h"

namespace terrella {

/// From the least tried to the most.
inline constexpr std::array<std::string_view, 4> channel_ladder{"unstable", "dev", "preprod", "prod"};
inline constexpr std::string_view channels_folder_name = "channels";
inline constexpr std::string_view latest_file_name = "latest.json";
inline constexpr std::string_view floor_file_name = "floor.bin";
inline constexpr std::string_view presence_file_name = "present.bin";
inline constexpr std::string_view no_data_version = "nodataversion";
inline constexpr std::uint64_t shard_tiles = 4096;

/// Whether a planet, version or channel may have this name. Such a name is one step of a path, and is not
/// hidden.
bool is_tree_name(std::string_view name);
/// Likewise, and not that of the channels' folder.
bool is_planet_name(std::string_view name);

/// A file in a version's folder.
struct VersionFile {
    enum class Kind : std::uint8_t { manifest, floor, presence, tile };

    Kind kind = Kind::manifest;
    int level = 0;
    /// Of the tile, or of the shard whose presence it is.
    std::uint64_t index = 0;

    /// From the version's folder.
    [[nodiscard]] std::string path() const;
};

/// A folder of up to `shard_tiles` tiles.
struct Shard {
    int level = 0;
    std::uint64_t index = 0;

    /// "n16/f0".
    [[nodiscard]] std::string path() const;
    /// Stored or not.
    [[nodiscard]] std::uint64_t tile_count() const;
};

/// Coarsest first.
std::vector<Shard> shards_of(const Layout& layout);

/// The name in its shard's folder.
std::string tile_file_name(std::uint64_t index);

/// Whether a name in a shard's folder is meant for a tile.
bool is_tile_file_name(std::string_view name);

/// The inverse of `VersionFile::path`. A file has one spelling: no padded numbers, and no other shard.
std::optional<VersionFile> parse_version_path(std::string_view path);

struct TreePath {
    enum class Kind : std::uint8_t { channel, latest, in_version };

    Kind kind = Kind::channel;
    /// Of the channel or the planet.
    std::string name;
    std::string version;
    VersionFile file;
};

/// `path` is decoded, and has no leading slash.
std::optional<TreePath> parse_tree_path(std::string_view path);

}  // namespace terrella
