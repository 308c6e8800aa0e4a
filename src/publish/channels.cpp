#include "publish/channels.h"

#include <fmt/format.h>

#include "base/text.h"
#include "publish/collect.h"
#include "publish/listing.h"
#include "publish/version_check.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// A null entry takes the body out of the channel.
using Entries = std::map<std::string, Json>;

/// One change to one channel, under the tree's lock.
class Change {
public:
    Change(const Tree& tree, std::string_view channel, const ChannelsOptions& options, Reporter& reporter)
        : tree_(tree),
          options_(options),
          reporter_(reporter),
          lock_(options.is_dry_run ? nullptr : tree.lock()),
          channel_(tree.channel(channel)) {}

    void promote(std::string_view source_name) {
        const Channel source = tree_.channel(source_name);
        Entries entries;
        for (const std::string& body : chosen_or(source.bodies())) {
            entries[body] = source.entry(body);
            if (entries[body].is_null())
                refuse(fmt::format("{} does not list {}", source.path().string(), body));
        }
        if (entries.empty()) refuse(fmt::format("{} holds nothing to promote", source_name));
        if (set_all(entries)) channel_.save_promotion(source_name);
        reporter_.result(report_);
    }

    void adopt() {
        std::vector<std::string> published = tree_.body_folders();
        std::erase_if(published,
                      [&](const std::string& body) { return !fs::exists(tree_.latest_path(body)); });
        Entries entries;
        for (const std::string& body : chosen_or(published)) {
            entries[body] = read_json_object(tree_.latest_path(body));
            if (entries[body].is_null())
                refuse(fmt::format("{} is missing", tree_.latest_path(body).string()));
        }
        if (entries.empty())
            refuse(fmt::format("no folder of {} has a {}", tree_.root().string(), latest_file_name));
        if (set_all(entries)) channel_.save();
        reporter_.result(report_);
    }

    void roll_back() {
        Entries entries;
        for (const std::string& body : chosen_or(channel_.last_changed())) {
            const auto earlier = channel_.earlier_entries(body);
            if (earlier.empty()) refuse(fmt::format("no earlier version of {} is recorded", body));
            entries[body] = earlier.front();
        }
        if (entries.empty()) refuse("no earlier version is recorded, so there is nothing to roll back to");
        require_whole(entries);
        for (const auto& [body, entry] : entries) {
            report_ += describe_change(channel_, body, entry);
            warn_of_latest(body, entry);
            channel_.step_back(body);
        }
        if (!options_.is_dry_run) channel_.save();
        reporter_.result(report_);
    }

private:
    [[nodiscard]] std::vector<std::string> chosen_or(const std::vector<std::string>& all) const {
        return options_.bodies.empty() ? all : options_.bodies;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw Error(fmt::format("{} is left as it was: {}", channel_.name(), cause));
    }

    /// Returns whether there is anything to save.
    bool set_all(const Entries& entries) {
        require_whole(entries);
        bool has_changed = false;
        for (const auto& [body, given] : entries) {
            const Json entry = with_unknown_keys(given, channel_.entry(body));
            report_ += describe_change(channel_, body, entry);
            has_changed |= !is_alike(channel_.entry(body), entry);
            channel_.set(body, entry);
        }
        if (!has_changed || options_.is_dry_run) return false;
        // The versions may have been copied here, or written by a program that does not flush.
        lock_->flush_file_system();
        return true;
    }

    void require_whole(const Entries& entries) const {
        std::string problems;
        for (const auto& [body, entry] : entries) {
            if (entry.is_null()) continue;
            const std::string version = version_of(entry);
            if (!is_tree_name(body) ||
                !(is_tree_name(version) || (version.empty() && is_other_dataset(entry)))) {
                refuse(fmt::format("the body {} and its data_version {} do not name a folder of the tree",
                                   excerpt_of(body), excerpt_of(version)));
            }
            const Path folder = version.empty() ? tree_.root() / body : tree_.root() / body / version;
            const Faults faults = check_version(folder, entry, reporter_.stage("Checking " + body));
            if (faults.count > 0)
                problems += fmt::format("\n{}/{} is not whole:{}", body, version, faults.describe());
        }
        if (!problems.empty()) refuse("publish these versions again first." + problems);
        for (const auto& [body, entry] : entries) {
            if (entry.is_null() || is_other_dataset(entry)) continue;
            const Path manifest = tree_.root() / body / version_of(entry) / manifest_file_name;
            tree_.warn_of_new_build(channel_, body, read_json_object(manifest));
        }
    }

    void warn_of_latest(const std::string& body, const Json& entry) const {
        const Json latest = tree_.latest(body);
        const std::string_view top = channel_ladder.back();
        const bool names_withdrawn = version_of(latest) == version_of(channel_.entry(body));
        const bool reaches_top = names_withdrawn && tree_.channel(top).entry(body).is_null();
        if (latest.is_null() || !(entry.is_null() || reaches_top)) return;
        reporter_.warning(fmt::format("{} does not list {}, so its players get {}, through {}",
                                      entry.is_null() ? channel_.name() : top, body, version_of(latest),
                                      latest_file_name));
    }

    const Tree& tree_;
    const ChannelsOptions& options_;
    Reporter& reporter_;
    std::unique_ptr<Folder> lock_;
    Channel channel_;
    std::string report_;
};

std::string_view channel_below(const std::string& name) {
    const auto* const rung = std::ranges::find(channel_ladder, name);
    if (rung != channel_ladder.begin() && rung != channel_ladder.end()) return rung[-1];
    throw UsageError(
        fmt::format("--to: cannot promote to \"{}\"; expected {} (`publish` and --adopt fill {})", name,
                    one_of(std::span(channel_ladder).subspan(1)), channel_ladder.front()));
}

}  // namespace

void manage_channels(const ChannelsOptions& options, Reporter& reporter) {
    if (!options.lists && !options.promotes_to && !options.adopts && !options.rolls_back &&
        !options.collects) {
        throw UsageError(
            "one of --list, --to, --adopt, --rollback or --gc is required (see `terrella channels --help`)");
    }
    const std::string_view source = options.promotes_to ? channel_below(*options.promotes_to) : "";
    if (!fs::is_directory(options.root)) {
        throw Error(fmt::format("{}: is not a folder; name the one that was given to `publish --out`",
                                options.root.string()));
    }
    const Tree tree(options.root, reporter);
    if (options.lists) return list_channels(tree, options, reporter);
    if (options.promotes_to) Change(tree, *options.promotes_to, options, reporter).promote(source);
    if (options.adopts) Change(tree, channel_ladder.front(), options, reporter).adopt();
    if (options.rolls_back) Change(tree, *options.rolls_back, options, reporter).roll_back();
    if (options.collects) collect_versions(tree, options, reporter);
    if (options.is_dry_run) reporter.notice("This was a dry run: nothing was changed");
}

}  // namespace terrella
