#pragma once

#include <functional>

#include "pack/pack_file.h"
#include "publish/tree_json.h"
#include "publish/tree_paths.h"

namespace terrella {

/// A pack as a version of a planet in a published tree. Safe to use from many threads.
class PackVersion {
public:
    /// `path` is a pack, its folder or its manifest. Throws if the planet or the version could not be a
    /// folder.
    explicit PackVersion(const Path& path, const std::optional<std::string>& planet = {});

    [[nodiscard]] const PackFile& pack() const { return pack_; }
    [[nodiscard]] const std::string& planet() const { return planet_; }
    [[nodiscard]] const std::string& version() const { return version_; }
    /// Otherwise `version` is "nodataversion", which other tiles may have too.
    [[nodiscard]] bool has_data_version() const;

    /// The embedded one, as it is published.
    [[nodiscard]] const std::string& manifest_text() const { return manifest_text_; }
    /// All of latest.json, and the planet's part of a channel.
    [[nodiscard]] Json entry() const;

    /// Nothing for a pruned tile, or for a level or an index that the pack does not have.
    [[nodiscard]] std::optional<std::string> bytes_of(const VersionFile& file, bool compresses = false) const;

    /// floor.bin, made of the tile files that `file_of` gives.
    [[nodiscard]] std::string floor(const std::function<std::string(const VersionFile&)>& file_of) const;

    /// Of the stored ones.
    [[nodiscard]] std::uint64_t tile_count() const;
    /// Empty where `bytes_of` has nothing.
    [[nodiscard]] std::string_view samples_of(int level, std::uint64_t index) const;
    /// The indices of a shard's stored tiles.
    [[nodiscard]] std::vector<std::uint64_t> stored_in(Shard shard) const;

private:
    [[nodiscard]] std::uint64_t tiles_in(int level) const;

    PackFile pack_;
    std::string manifest_text_;
    std::string planet_;
    std::string version_;
};

}  // namespace terrella
