#pragma once

#include "base/folder.h"
#include "base/progress.h"
#include "publish/version_check.h"

namespace terrella {

/// Throws unless the disk has the space and the inodes for the version in `folder`, allowing for
/// `tiles_there`. Returns roughly the bytes that it needs.
std::uint64_t require_room_for_version(const Path& folder, const PackVersion& version, bool compresses,
                                       std::uint64_t tiles_there);

/// By their names alone.
std::uint64_t count_tile_files(const Path& folder, const Layout& layout);

/// Makes a hidden folder hold the version and nothing else. Whatever an interrupted run left there is kept if
/// it is right to the byte. Nothing is flushed.
void write_version(const Folder& folder, const PackVersion& version, bool compresses,
                   const Progress& progress);

/// Mends a folder that clients can see. Sound tiles stay, compressed or not, and each new file appears whole.
void repair_version(const Folder& folder, const PackVersion& version, bool compresses,
                    const std::vector<Shard>& faulty_shards, const Progress& progress);

}  // namespace terrella
