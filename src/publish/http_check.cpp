#include "publish/http_check.h"

#include <fmt/format.h>

#include <set>

#include "base/random.h"
#include "publish/http_client.h"
#include "publish/tile_file.h"

namespace terrella {
namespace {

using Kind = VersionFile::Kind;

/// Of each level, and as many pruned ones.
constexpr std::uint64_t sampled_tiles = 40;
/// Beyond a file's length when not compressed. Error pages fit in it, so the connection outlives them.
constexpr std::size_t spare_bytes = 1 << 16;

/// One rank from each of up to `sampled_tiles` equal parts of `count`.
std::set<std::uint64_t> draw_ranks(std::uint64_t count, Key key) {
    std::set<std::uint64_t> ranks;
    const std::uint64_t parts = std::min(count, sampled_tiles);
    for (std::uint64_t part = 0; part < parts; ++part) {
        const std::uint64_t first = part * count / parts;
        ranks.insert(first + key[part].below(static_cast<std::uint32_t>((part + 1) * count / parts - first)));
    }
    return ranks;
}

std::vector<VersionFile> draw_files(const PackVersion& version) {
    std::vector<VersionFile> files{{Kind::manifest}, {Kind::floor}};
    const Layout& layout = version.pack().layout();
    for (int level = layout.coarsest; level <= layout.finest; ++level) {
        const Key key = Key(to_size(level))[version.version()];
        const std::uint64_t stored = version.pack().tiles().stored_in(level);
        const std::set<std::uint64_t> stored_ranks = draw_ranks(stored, key["stored"]);
        const std::set<std::uint64_t> pruned_ranks =
            draw_ranks(Layout::tiles_in(level) - stored, key["pruned"]);
        std::set<std::uint64_t> shards;
        for (std::uint64_t index = 0, rank = 0; index < Layout::tiles_in(level); ++index) {
            const bool is_stored = !version.samples_of(level, index).empty();
            if (!(is_stored ? stored_ranks.contains(rank++) : pruned_ranks.contains(index - rank))) continue;
            if (shards.insert(index / shard_tiles).second)
                files.push_back({Kind::presence, level, index / shard_tiles});
            files.push_back({Kind::tile, level, index});
        }
    }
    return files;
}

bool is_tile(std::string_view file, std::string_view samples) {
    return tile_file_fault(file, samples.size()).empty() && holds_samples(file, samples);
}

bool has_same_content(const VersionFile& file, std::string_view body, const PackVersion& version) {
    if (file.kind == Kind::tile) return is_tile(body, version.samples_of(file.level, file.index));
    if (file.kind == Kind::presence) return body == version.bytes_of(file);
    if (file.kind == Kind::floor) {
        std::size_t place = 0;
        return body == version.floor([&](const VersionFile& tile) {
            const std::string_view served = tile_in_floor(body, place++);
            return is_tile(served, version.samples_of(tile.level, tile.index)) ? std::string(served)
                                                                               : *version.bytes_of(tile);
        });
    }
    try {
        return compare_manifests(body, version.manifest_text()).empty();
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Faults compare_over_http(const std::string& base_url, const PackVersion& version, Reporter& reporter) {
    const Progress progress = reporter.stage("Fetching");
    HttpClient client(base_url);
    const std::vector<VersionFile> files = draw_files(version);
    Faults faults;
    for (std::size_t at = 0; at < files.size(); ++at) {
        const std::string path =
            fmt::format("{}/{}/{}", version.planet(), version.version(), files[at].path());
        const std::optional<std::string> bytes = version.bytes_of(files[at]);
        const Fetched download = client.get(path, bytes.value_or("").size() + spare_bytes);
        if (const long wanted = bytes ? 200 : 404; download.status != wanted) {
            faults.add(client.url_of(path), fmt::format("answers {}, not {}{}", download.status, wanted,
                                                        bytes ? "" : ", though it is pruned"));
            // Without the manifest, this is the wrong address or the version has not arrived.
            if (at == 0) break;
        } else if (bytes && !has_same_content(files[at], download.body, version)) {
            faults.add(client.url_of(path), "is damaged, or not what the pack holds");
        } else if (at == 1 && download.cache_control.find("immutable") == std::string::npos) {
            reporter.warning(
                fmt::format("{} should be served with \"Cache-Control: public, max-age=31536000, immutable\"",
                            client.url_of(path)));
        }
        if (progress) progress(at + 1, files.size());
    }
    return faults;
}

void check_served_pointer(const std::string& base_url, const Path& root, const std::string& path,
                          const Warn& warn) {
    if (!std::filesystem::exists(root / path)) return;
    HttpClient client(base_url);
    const std::string text = read_text(root / path);
    const Fetched download = client.get(path, 2 * text.size() + spare_bytes);
    const auto has = [&](std::string_view word) {
        return download.cache_control.find(word) != std::string::npos;
    };
    if (download.status != 200 || download.body != text) {
        warn(fmt::format("{} is not the same as {}; until it is, players may get another version",
                         client.url_of(path), (root / path).string()));
    } else if (!has("no-cache") && !has("no-store")) {
        warn(fmt::format("{} should be served with \"Cache-Control: no-cache\", or players will miss changes",
                         client.url_of(path)));
    }
}

}  // namespace terrella
