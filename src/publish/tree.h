// A published tree on disk.
//
// Two kinds of lock guard it. A planet's is held while one of its versions is written or deleted, which may
// take long. The tree's is held from reading the channels to replacing one, or to hiding a version that none
// cites. Whoever needs both takes the planet's first.
#pragma once

#include <memory>
#include <set>

#include "base/folder.h"
#include "base/reporter.h"
#include "publish/channel_file.h"

namespace terrella {

/// Before a version's name, in its planet's folder: the version while it is written,
inline constexpr std::string_view unfinished_prefix = ".publishing-";
/// an empty file from then until a channel cites it,
inline constexpr std::string_view unannounced_prefix = ".unannounced-";
/// and the version while it is deleted.
inline constexpr std::string_view discarded_prefix = ".deleting-";

class Tree {
public:
    Tree(Path root, Reporter& reporter) : root_(std::move(root)), reporter_(reporter) {}

    [[nodiscard]] const Path& root() const { return root_; }

    /// The folders that may be bodies, in order.
    [[nodiscard]] std::vector<std::string> body_folders() const;

    /// Those that have a folder or that a channel lists, or else the `chosen`, which must be among them.
    [[nodiscard]] std::set<std::string> bodies(const std::vector<Channel>& channels,
                                               const std::vector<std::string>& chosen) const;

    /// Throws a `UsageError` unless it is one of the four or has a file, and an `Error` if it or any of the
    /// four cannot be read.
    [[nodiscard]] Channel channel(std::string_view name) const;
    /// The four, whether they exist or not, and then any others.
    [[nodiscard]] std::vector<Channel> channels() const;

    [[nodiscard]] Path latest_path(const std::string& body) const;
    /// Null if it is missing or cannot be read.
    [[nodiscard]] Json latest(const std::string& body) const;

    /// Each is held until the result is destroyed.
    [[nodiscard]] std::unique_ptr<Folder> lock() const;
    [[nodiscard]] std::unique_ptr<Folder> lock_planet(const std::string& planet) const;

    /// Warns if players of `channel` need a new build of the game to read a version with this manifest.
    void warn_of_new_build(const Channel& channel, const std::string& body, const Json& manifest) const;

    /// Warns of each pointer to a version of `body` that is not there.
    void warn_of_dangling(const std::vector<Channel>& channels, const std::string& body) const;

private:
    [[nodiscard]] Path channel_path(std::string_view name) const;
    void take_lock(const Folder& folder) const;

    Path root_;
    Reporter& reporter_;
};

/// "unstable: gold_a 06d42ef4a1a4a386 (was 8bb09fdb0c9e89d7)", as a line.
std::string describe_change(const Channel& channel, const std::string& body, const Json& entry);

}  // namespace terrella
