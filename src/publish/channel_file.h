#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "publish/entry.h"

namespace terrella {

/// A channel's file. It also holds the channel's history, under a key that the game ignores, so that one
/// rename changes both.
class Channel {
public:
    /// Empty if there is no such file. Throws if there is one that cannot be read.
    explicit Channel(Path path);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] std::string name() const { return path_.stem().string(); }
    [[nodiscard]] bool exists() const { return exists_; }

    [[nodiscard]] std::vector<std::string> bodies() const;
    [[nodiscard]] Json entry(const std::string& body) const;

    /// What it held before, newest first. Some may be null.
    [[nodiscard]] std::vector<Json> earlier_entries(const std::string& body) const;

    /// Those whose versions changed most recently, at one time.
    [[nodiscard]] std::vector<std::string> last_changed() const;

    /// All that is set between reading and saving is one change.
    void set(const std::string& body, const Json& entry);

    /// Needs an earlier entry. The present one is forgotten.
    void step_back(const std::string& body);

    /// The caller holds the tree's lock, and has since reading.
    void save();
    void save_promotion(std::string_view source);

private:
    struct Held {  // NOLINT(bugprone-exception-escape): moving JSON does not throw
        /// Rises with each change to the channel.
        std::uint64_t change = 0;
        Json entry;
    };

    void read_history();
    void write();

    Path path_;
    bool exists_ = false;
    Json json_;
    /// Oldest first. The last is of the present version.
    std::map<std::string, std::vector<Held>> history_;
    std::uint64_t last_change_ = 0;
};

}  // namespace terrella
