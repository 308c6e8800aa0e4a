#include "publish/version_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/folder.h"
#include "base/parallel.h"
#include "publish/entry.h"
#include "publish/tile_file.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_examples = 5;
constexpr std::string_view missing = "is missing";

/// What a folder should hold.
struct Expected {
    Path folder;
    Layout layout;
    /// 0 for no floor.
    double floor_nside_max = 0;
    /// May be null.
    const PackVersion* version = nullptr;
};

class ShardCheck {
public:
    ShardCheck(const Expected& expected, Shard shard)
        : expected_(expected), shard_(shard), path_(expected.folder / shard.path()) {
        if (!fs::is_directory(path_)) {
            findings.faults.add(path_.string(), missing);
            return;
        }
        const Folder folder(path_);
        std::set<std::string> names;
        for (std::string& name : folder.names()) {
            if (is_tile_file_name(name)) names.insert(std::move(name));
        }
        for (const std::uint64_t index : check_presence(folder, names)) {
            const std::string name = tile_file_name(index);
            names.erase(name);
            check_tile(index, name, folder.read(name));
        }
        for (const std::string& name : names) fault(name, "is not a stored tile");
    }

    Findings findings;
    std::vector<FloorTile> floor;

private:
    void fault(std::string_view name, std::string_view cause, bool is_conflict = false) {
        findings.faults.add((path_ / name).string(), cause);
        if (is_conflict) findings.conflict = fmt::format("{} {}", (path_ / name).string(), cause);
    }

    [[nodiscard]] std::vector<std::uint64_t> marked_in(std::string_view bits) const {
        std::vector<std::uint64_t> indices;
        for (std::uint64_t bit = 0; bit < 8 * bits.size(); ++bit) {
            if ((bits[bit / 8] >> bit % 8 & 1) != 0) indices.push_back(shard_.index * shard_tiles + bit);
        }
        return indices;
    }

    /// Returns the tiles that should be there.
    std::vector<std::uint64_t> check_presence(const Folder& folder, const std::set<std::string>& names) {
        const std::optional<std::string> bits = folder.read(std::string(presence_file_name));
        const bool is_whole = bits && bits->size() == divide_up(shard_.tile_count(), 8);
        if (!is_whole) fault(presence_file_name, bits ? "has the wrong length" : missing);
        std::vector<std::uint64_t> marked = marked_in(is_whole ? *bits : "");
        if (expected_.version == nullptr) {
            if (is_whole && shard_.level == expected_.layout.coarsest && marked.size() != shard_.tile_count())
                fault(presence_file_name, "has holes in the coarsest level");
            return marked;
        }
        std::vector<std::uint64_t> stored = expected_.version->stored_in(shard_);
        if (is_whole && marked != stored) {
            const auto is_there = [&](std::uint64_t index) { return names.contains(tile_file_name(index)); };
            fault(presence_file_name, "marks other tiles than the pack stores",
                  marked.size() == names.size() && std::ranges::all_of(marked, is_there));
        }
        return stored;
    }

    void check_tile(std::uint64_t index, const std::string& name, std::optional<std::string> file) {
        const std::string_view cause = file ? tile_file_fault(*file, expected_.layout.tile_bytes()) : missing;
        if (!cause.empty()) return fault(name, cause);
        if (const PackVersion* version = expected_.version) {
            version->pack().tiles().note_read();
            if (!holds_samples(*file, version->samples_of(shard_.level, index)))
                return fault(name, "has other heights than the pack", true);
        }
        ++findings.sound_tiles;
        if (is_compressed(*file)) ++findings.compressed_tiles;
        if (to_double(Layout::nside_of(shard_.level)) <= expected_.floor_nside_max)
            floor.push_back({shard_.level, index, std::move(*file)});
    }

    const Expected& expected_;
    Shard shard_;
    Path path_;
};

void check_tiles(const Expected& expected, Findings& findings, const Progress& progress) {
    const std::vector<Shard> shards = shards_of(expected.layout);
    std::vector<FloorTile> floor;
    bool is_floor_known = true;
    parallel_in_order(shards.size(), 4 * thread_count(), [&](std::size_t at) {
        return [&, at, check = ShardCheck(expected, shards[at])] {
            const Findings& found = check.findings;
            findings.faults.add(found.faults);
            findings.sound_tiles += found.sound_tiles;
            findings.compressed_tiles += found.compressed_tiles;
            if (findings.conflict.empty()) findings.conflict = found.conflict;
            if (found.faults.count > 0) {
                findings.faulty_shards.push_back(shards[at]);
                is_floor_known &= to_double(Layout::nside_of(shards[at].level)) > expected.floor_nside_max;
            }
            floor.insert(floor.end(), check.floor.begin(), check.floor.end());
            if (progress) progress(at + 1, shards.size());
        };
    });
    if (expected.floor_nside_max == 0) return;
    const std::optional<std::string> file = Folder(expected.folder).read(std::string(floor_file_name));
    if (!file || (is_floor_known && *file != floor_file(floor)))
        findings.faults.add((expected.folder / floor_file_name).string(),
                            file ? "differs from the tile files" : missing);
}

Json read_manifest(const Path& path, Faults& faults) {
    try {
        Json manifest = read_json_object(path);
        if (manifest.is_null()) faults.add(path.string(), missing);
        return manifest;
    } catch (const Error&) {
        faults.add(path.string(), "is cut short or damaged");
        return nullptr;
    }
}

/// Nothing if the entry makes no sense.
std::optional<Layout> layout_of(const Json& entry, const Json& manifest) {
    const auto whole = [&](const std::string& key) {
        return to_size(std::clamp(number_at(entry, key).value_or(0), 0.0, 16385.0));
    };
    const std::size_t low = whole("nside_min");
    const std::size_t high = whole("nside_max");
    if (!std::has_single_bit(low) || !std::has_single_bit(high) || low > high || whole("tile_res") == 0 ||
        number_at(entry, "shard_tiles").value_or(shard_tiles) != shard_tiles) {
        return {};
    }
    return Layout{whole("tile_res"), std::countr_zero(low), std::countr_zero(high),
                  text_at(manifest, "format") == "u16_normalized" ? Encoding::u16 : Encoding::float32};
}

Faults check_other_dataset(const Path& folder, const Json& entry) {
    Faults faults;
    // Its publisher may count the file's path from any of these.
    const Path body = folder.parent_path();
    const std::string file = text_at(entry, "file");
    if (!file.empty() && !fs::exists(folder / file) && !fs::exists(body / file) &&
        !fs::exists(body.parent_path() / file))
        faults.add((folder / file).string(), missing);
    if (file.empty() && !fs::is_directory(folder)) faults.add(folder.string(), missing);
    return faults;
}

}  // namespace

void Faults::add(std::string_view place, std::string_view fault) {
    if (count++ < most_examples) examples.push_back(fmt::format("{} {}", place, fault));
}

void Faults::add(const Faults& others) {
    count += others.count;
    examples.insert(examples.end(), others.examples.begin(), others.examples.end());
    examples.resize(std::min(examples.size(), most_examples));
}

std::string Faults::describe() const {
    const std::string text = fmt::format("\n  {}", fmt::join(examples, "\n  "));
    return count > examples.size() ? fmt::format("{}\n  and {} more", text, count - examples.size()) : text;
}

Findings compare_version(const Path& folder, const PackVersion& version, const Progress& progress) {
    Findings findings;
    const Path path = folder / manifest_file_name;
    if (const Json manifest = read_manifest(path, findings.faults); !manifest.is_null()) {
        const auto differences = compare_manifests(json_text(manifest), version.manifest_text());
        if (!differences.empty()) {
            findings.faults.add(path.string(),
                                fmt::format("has another \"{}\" than the pack", differences[0].key));
            findings.conflict = findings.faults.examples[0];
            return findings;
        }
    }
    check_tiles({folder, version.pack().layout(), to_double(Layout::nside_of(floor_level)), &version},
                findings, progress);
    return findings;
}

Faults check_version(const Path& folder, const Json& entry, const Progress& progress) {
    if (is_other_dataset(entry)) return check_other_dataset(folder, entry);
    Findings findings;
    Faults& faults = findings.faults;
    if (!fs::is_directory(folder)) {
        faults.add(folder.string(), missing);
        return faults;
    }
    const Path path = folder / manifest_file_name;
    const Json manifest = read_manifest(path, faults);
    if (manifest.is_null()) return faults;
    const std::optional<Layout> layout = layout_of(entry, manifest);
    if (!layout) {
        faults.add(folder.string(),
                   "has an entry whose nside_min, nside_max, tile_res or shard_tiles is wrong");
    } else if (const auto wrong = compare_with_layout(json_text(manifest), *layout); !wrong.empty()) {
        faults.add(path.string(), fmt::format("gives {} as {}, and the entry as {}", wrong[0].key,
                                              wrong[0].first, wrong[0].second));
    } else {
        check_tiles({folder, *layout, number_at(entry, "floor_nside_max").value_or(0)}, findings, progress);
    }
    return faults;
}

}  // namespace terrella
