#include "publish/collect.h"

#include <fmt/format.h>

#include "pack/manifest.h"
#include "publish/tree_paths.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// By its name, or by its manifest's. A copy called "backup" is neither.
bool is_version_folder(const Path& folder) {
    const std::string name = folder.filename().string();
    if (!is_tree_name(name) || !fs::is_directory(fs::symlink_status(folder))) return false;
    const bool is_hash = name.size() == 16 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
    return is_hash || name == no_data_version ||
           version_of(read_if_sound(folder / manifest_file_name)) == name;
}

/// Version folders, which may be known by other names through links.
class Cited {
public:
    explicit Cited(Path root) : root_(std::move(root)) {}

    void add(const std::string& body, const Json& entry) {
        if (!entry.is_null()) folders_.insert(root_ / body / version_of(entry));
    }

    [[nodiscard]] bool contains(const Path& folder) const {
        return folders_.contains(folder) || std::ranges::any_of(folders_, [&](const Path& cited) {
                   std::error_code ignored;
                   return fs::equivalent(cited, folder, ignored);
               });
    }

private:
    Path root_;
    std::set<Path> folders_;
};

class Collection {
public:
    Collection(const Tree& tree, const ChannelsOptions& options, Reporter& reporter)
        : tree_(tree), options_(options), reporter_(reporter) {}

    /// Returns how many folders it deleted.
    [[nodiscard]] std::size_t collect(const std::string& body) const {
        // Asked first without the locks, so as not to wait for them in vain.
        if (leaves_whole(tree_.channels(), body)) return 0;
        const std::unique_ptr<Folder> planet = tree_.lock_planet(body);
        // With the planet's lock held, these belong to no living command.
        const std::size_t leftovers = sweep(*planet, discarded_prefix) + sweep(*planet, unfinished_prefix);
        const std::vector<std::string> versions = hide_unused(*planet, body);
        for (const std::string& version : versions)
            remove(*planet, std::string(discarded_prefix) + version, version);
        for (const std::string& name : planet->names()) {
            if (!options_.is_dry_run && name.starts_with(unannounced_prefix) &&
                !fs::exists(planet->path() / name.substr(unannounced_prefix.size())))
                planet->remove(name);
        }
        return leftovers + versions.size();
    }

private:
    /// Renaming is quick, so the tree is not locked for long, and it never leaves half a version under its
    /// name.
    [[nodiscard]] std::vector<std::string> hide_unused(const Folder& planet, const std::string& body) const {
        const std::unique_ptr<Folder> lock = tree_.lock();
        const std::vector<Channel> channels = tree_.channels();
        if (leaves_whole(channels, body)) return {};
        tree_.warn_of_dangling(channels, body);
        std::vector<std::string> versions = unused_versions(channels, planet);
        if (versions.empty() || options_.is_dry_run) return versions;
        // A power cut must not bring back a pointer to what is about to go.
        Folder(tree_.root() / channels_folder_name).flush();
        planet.flush();
        for (const std::string& version : versions)
            planet.rename(version, std::string(discarded_prefix) + version);
        return versions;
    }

    [[nodiscard]] bool leaves_whole(const std::vector<Channel>& channels, const std::string& body) const {
        const std::string_view reason = reason_to_leave(channels, body);
        if (!reason.empty()) reporter_.notice(fmt::format("Leaving {} whole: {}", body, reason));
        return !reason.empty();
    }

    void remove(const Folder& planet, const std::string& name, const std::string& shown) const {
        if (!options_.is_dry_run) planet.remove(name);
        reporter_.result(fmt::format("{} {}/{}\n", options_.is_dry_run ? "would delete" : "deleted",
                                     planet.path().filename().string(), shown));
    }

    [[nodiscard]] std::size_t sweep(const Folder& planet, std::string_view prefix) const {
        std::vector<std::string> names = planet.names();
        std::erase_if(names, [&](const std::string& name) { return !name.starts_with(prefix); });
        for (const std::string& name : names) remove(planet, name, name);
        return names.size();
    }

    [[nodiscard]] std::string_view reason_to_leave(const std::vector<Channel>& channels,
                                                   const std::string& body) const {
        if (fs::is_symlink(tree_.root() / body)) return "it is a link";
        bool is_listed = false;
        for (const Channel& channel : channels) {
            const Json entry = channel.entry(body);
            if (entry.is_null()) continue;
            is_listed = true;
            if (!is_tree_name(version_of(entry))) return "a channel lists it without a usable data_version";
            // Its publisher takes no lock and keeps no history.
            if (is_other_dataset(entry) && options_.bodies.empty())
                return "it is another dataset; name it with --planet to collect it";
        }
        if (!is_listed) return "no channel lists it";
        if (fs::exists(fs::symlink_status(tree_.latest_path(body))) && tree_.latest(body).is_null())
            return "its latest.json cannot be read";
        return "";
    }

    [[nodiscard]] std::vector<std::string> unused_versions(const std::vector<Channel>& channels,
                                                           const Folder& planet) const {
        Cited held(tree_.root());
        Cited held_before(tree_.root());
        Cited latest(tree_.root());
        for (const std::string& body : tree_.body_folders()) {
            latest.add(body, tree_.latest(body));
            for (const Channel& channel : channels) {
                held.add(body, channel.entry(body));
                auto earlier = channel.earlier_entries(body);
                std::erase(earlier, nullptr);
                for (std::size_t age = 0; age < std::min(options_.keep, earlier.size()); ++age)
                    held_before.add(body, earlier[age]);
            }
        }
        std::vector<std::string> unused;
        for (const std::string& name : planet.names()) {
            const Path folder = planet.path() / name;
            if (name.starts_with('.') || !fs::is_directory(folder) || held.contains(folder)) continue;
            const std::string label = planet.path().filename().string() + '/' + name;
            if (held_before.contains(folder)) {
                reporter_.notice(fmt::format("Keeping {}, for rolling back", label));
            } else if (latest.contains(folder)) {
                reporter_.warning(fmt::format("{} is in no channel, but is kept because {} names it", label,
                                              latest_file_name));
            } else if (!is_version_folder(folder)) {
                reporter_.notice(fmt::format("Keeping {}, which is not a version's folder", label));
            } else {
                unused.push_back(name);
            }
        }
        return unused;
    }

    const Tree& tree_;
    const ChannelsOptions& options_;
    Reporter& reporter_;
};

}  // namespace

void collect_versions(const Tree& tree, const ChannelsOptions& options, Reporter& reporter) {
    const std::set<std::string> chosen = tree.bodies(tree.channels(), options.bodies);
    std::size_t count = 0;
    for (const std::string& body : tree.body_folders()) {
        if (chosen.contains(body)) count += Collection(tree, options, reporter).collect(body);
    }
    if (count == 0) reporter.result("nothing to delete\n");
}

}  // namespace terrella
