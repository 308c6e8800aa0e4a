#include "publish/publish.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/atomic_file.h"
#include "publish/http_check.h"
#include "publish/tree.h"
#include "publish/version_writer.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

class Publication {
public:
    Publication(const PublishOptions& options, Reporter& reporter)
        : options_(options),
          reporter_(reporter),
          tree_(options.root, reporter),
          channel_name_(tree_.channel(options.channel.value_or(std::string(channel_ladder.front()))).name()),
          version_(options.pack, options.planet),
          folder_(options.root / version_.planet() / version_.version()),
          label_(version_.planet() + '/' + version_.version()) {}

    void run() {
        warn_of_pack();
        refuse_other_uses();
        const std::unique_ptr<Folder> planet = lock_planet();
        const bool is_there = fs::exists(folder_);
        const bool is_checked = options_.verifies || options_.base_url;
        if (!is_there && is_checked && options_.is_dry_run)
            throw Error(fmt::format("{}: is missing, so there is nothing to verify", folder_.string()));
        const bool was_published =
            is_there && !fs::exists(folder_.parent_path() / hidden(unannounced_prefix));
        if (!is_there) {
            write(planet.get());
        } else if (!is_checked) {
            reuse(planet.get());
        }
        if (options_.verifies || (is_checked && is_there)) verify_on_disk();
        if (options_.base_url) verify_over_http();
        if (is_checked && was_published && !options_.channel) {
            mention_other_version();
        } else {
            announce(planet.get(), is_there);
        }
        if (options_.base_url) {
            check_served_pointer(*options_.base_url, options_.root,
                                 fmt::format("{}/{}.json", channels_folder_name, channel_name_),
                                 reporter_.warner());
        }
    }

private:
    [[nodiscard]] std::string hidden(std::string_view prefix) const {
        return std::string(prefix) + version_.version();
    }

    void warn_of_pack() const {
        const PackFile& pack = version_.pack();
        if (!pack.loose_fault().empty()) {
            reporter_.warning(fmt::format("{}: the manifest beside it is ignored: {}", pack.path().string(),
                                          pack.loose_fault()));
        }
        std::vector<std::string> keys;
        for (const Disagreement& disagreement : pack.disagreements()) keys.push_back(disagreement.key);
        if (!keys.empty()) {
            reporter_.warning(
                fmt::format("{}: the manifest beside it differs from its own in {}; its own is published",
                            pack.path().string(), fmt::join(keys, ", ")));
        }
        if (!version_.has_data_version()) {
            reporter_.warning(
                fmt::format("{}: has no data_version, so it is published as {}, which later tiles cannot "
                            "replace; `terrella pack` gives it one",
                            pack.path().string(), no_data_version));
        }
    }

    void refuse_other_uses() const {
        for (const Path& path : {folder_.parent_path(), folder_}) {
            const fs::file_status status = fs::symlink_status(path);
            if (fs::exists(status) && !fs::is_directory(status)) {
                throw Error(fmt::format(
                    "{}: is {}; put a folder in its place, or publish elsewhere", path.string(),
                    fs::is_symlink(status) ? "a link, which could lead out of the tree" : "a file"));
            }
        }
        for (const auto& entry :
             {tree_.latest(version_.planet()), tree_.channel(channel_name_).entry(version_.planet())}) {
            if (is_other_dataset(entry)) {
                throw Error(
                    fmt::format("{}: holds another dataset, not heights; give another name with --planet",
                                folder_.parent_path().string()));
            }
        }
    }

    /// Null in a dry run.
    [[nodiscard]] std::unique_ptr<Folder> lock_planet() const {
        if (options_.is_dry_run) return nullptr;
        // So that a refusal leaves no empty folders.
        if (!fs::exists(folder_.parent_path()))
            require_room_for_version(folder_, version_, options_.compresses, 0);
        make_folder(options_.root);
        return tree_.lock_planet(version_.planet());
    }

    void write(const Folder* planet) const {
        const std::string name = hidden(unfinished_prefix);
        const std::uint64_t tiles_there =
            count_tile_files(folder_.parent_path() / name, version_.pack().layout());
        const std::uint64_t bytes =
            require_room_for_version(folder_, version_, options_.compresses, tiles_there);
        if (planet == nullptr) {
            reporter_.result(fmt::format("{}: would write {} tiles, in about {}\n", label_,
                                         version_.tile_count(), describe_bytes(bytes)));
            return;
        }
        if (tiles_there > 0)
            reporter_.notice(fmt::format("Finishing a run that stopped after {} tiles", tiles_there));
        reporter_.will_write(bytes);
        write_version(Folder(*planet, name), version_, options_.compresses, reporter_.stage("Publishing"));
        write_text(planet->path() / hidden(unannounced_prefix), "");
        planet->flush_file_system();
        planet->rename(name, version_.version());
        reporter_.result(fmt::format("{}: wrote {} tiles\n", label_, version_.tile_count()));
    }

    [[nodiscard]] Findings compare() const {
        Findings findings = compare_version(folder_, version_, reporter_.stage("Comparing"));
        if (findings.conflict.empty()) return findings;
        throw Error(fmt::format(
            "{}, so {} is not this pack. Players cache tiles by version, so it is never replaced: "
            "give the pack its own data_version with `terrella pack`, or, if the folder is at fault, delete "
            "it",
            findings.conflict, label_));
    }

    void reuse(const Folder* planet) const {
        const Findings findings = compare();
        if (findings.faults.count == 0) {
            reporter_.result(
                fmt::format("{}: is already there, with {} tiles\n", label_, version_.tile_count()));
            if (options_.compresses && findings.compressed_tiles == 0)
                reporter_.notice("Its tiles stay uncompressed, since published files never change");
            return;
        }
        reporter_.warning(
            fmt::format("{} is there, but is not whole:{}", label_, findings.faults.describe()));
        require_room_for_version(folder_, version_, options_.compresses, findings.sound_tiles);
        if (planet != nullptr) {
            repair_version(Folder(*planet, version_.version()), version_, options_.compresses,
                           findings.faulty_shards, reporter_.stage("Mending"));
            planet->flush_file_system();
        }
        reporter_.result(fmt::format("{}: {}\n", label_, planet != nullptr ? "mended" : "would be mended"));
    }

    void verify_on_disk() const {
        if (const Faults faults = compare().faults; faults.count > 0) {
            throw Error(fmt::format("{} is not whole; publish it again, without verifying, to mend it:{}",
                                    label_, faults.describe()));
        }
        reporter_.result(fmt::format("{}: all {} tiles match the pack\n", label_, version_.tile_count()));
    }

    void verify_over_http() const {
        if (const Faults faults = compare_over_http(*options_.base_url, version_, reporter_);
            faults.count > 0) {
            throw Error(fmt::format("{} is not served as it should be, and no channel was changed:{}", label_,
                                    faults.describe()));
        }
        reporter_.result(fmt::format("{}: the tiles fetched over HTTP match the pack\n", label_));
    }

    void mention_other_version() const {
        if (version_of(tree_.channel(channel_name_).entry(version_.planet())) == version_.version()) return;
        reporter_.notice(
            fmt::format("{0} does not hold this version, and is left as it is; --channel {0} would change it",
                        channel_name_));
    }

    void announce(const Folder* planet, bool may_be_unflushed) const {
        const std::string& body = version_.planet();
        const std::unique_ptr<Folder> lock = planet != nullptr ? tree_.lock() : nullptr;
        Channel channel = tree_.channel(channel_name_);
        const Json old_latest = tree_.latest(body);
        const Json old_entry = channel.entry(body);
        const Json own_latest = with_unknown_keys(version_.entry(), old_latest);
        const Json own_entry = with_unknown_keys(version_.entry(), old_entry);
        const bool changes_latest = !is_alike(old_latest, own_latest);
        const bool changes_channel = !is_alike(old_entry, own_entry);
        // Each takes the other's unknown keys too, so that pointers to one version agree.
        const Json latest = with_unknown_keys(own_latest, old_entry);
        const Json entry = changes_channel ? with_unknown_keys(own_entry, old_latest) : own_entry;
        tree_.warn_of_new_build(channel, body, parse_exactly(version_.manifest_text()));
        warn_of_short_cuts(changes_latest, changes_channel);
        const std::string change = describe_change(channel, body, entry);
        if (planet != nullptr) {
            if (may_be_unflushed && (changes_latest || changes_channel)) planet->flush_file_system();
            remove_abandoned_files(planet->path());
            if (changes_latest) write_text_durably(tree_.latest_path(body), tree_json_text(latest));
            if (changes_channel) {
                channel.set(body, entry);
                channel.save();
            }
            planet->remove(hidden(unannounced_prefix));
        }
        reporter_.result(change);
    }

    void warn_of_short_cuts(bool changes_latest, bool changes_channel) const {
        const std::string_view top = channel_ladder.back();
        if (changes_channel && channel_name_ != channel_ladder.front())
            reporter_.warning(
                fmt::format("{} goes straight to {}, without being promoted", label_, channel_name_));
        if (changes_latest && channel_name_ != top && tree_.channel(top).entry(version_.planet()).is_null()) {
            reporter_.warning(
                fmt::format("{} does not list {}, so its players get this version at once, through {}", top,
                            version_.planet(), latest_file_name));
        }
    }

    const PublishOptions& options_;
    Reporter& reporter_;
    Tree tree_;
    std::string channel_name_;
    PackVersion version_;
    Path folder_;
    std::string label_;
};

}  // namespace

void publish(const PublishOptions& options, Reporter& reporter) {
    Publication(options, reporter).run();
    if (options.is_dry_run) reporter.notice("This was a dry run: nothing was changed");
}

}  // namespace terrella
