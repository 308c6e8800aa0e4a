#pragma once

#include <map>
#include <mutex>
#include <set>

#include "base/reporter.h"
#include "serve/served_pack.h"

namespace terrella {

/// The packs at a path, as they come and go. Many threads may use it.
class PackShelf {
public:
    struct Version {
        /// The name of its folder in URLs, which no other tiles on the shelf have.
        std::string name;
        std::shared_ptr<const ServedPack> pack;
    };

    struct Contents {
        /// By planet.
        std::map<std::string, Version> current;
        /// Those and a few before them, newest first, so that a game that is running can finish with its own.
        std::map<std::string, std::vector<Version>> kept;
    };

    /// `path` is a pack, which must be sound, or a folder of them. `planet` renames a single pack.
    PackShelf(const Path& path, std::optional<std::string> planet, Reporter& reporter);

    [[nodiscard]] std::shared_ptr<const Contents> contents() const;

    /// Looks at the disk again, and opens what has changed.
    std::shared_ptr<const Contents> refresh();

private:
    struct Sighting {
        /// Of the file when it was last tried.
        FileState state;
        /// The last sound pack that was there.
        std::shared_ptr<const ServedPack> pack;
    };

    [[nodiscard]] std::vector<Path> candidates() const;
    Sighting look_at(const Path& path);
    void shelve(const std::shared_ptr<const ServedPack>& pack, Contents& next);
    void warn_once(const std::string& message);

    std::optional<Path> single_pack_;
    Path folder_;
    std::optional<std::string> planet_;
    Reporter& reporter_;

    std::mutex refreshing_;
    std::map<Path, Sighting> sightings_;
    std::set<std::string> warnings_;

    mutable std::mutex swapping_;
    std::shared_ptr<const Contents> contents_ = std::make_shared<Contents>();
};

}  // namespace terrella
