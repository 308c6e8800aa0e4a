#include "site/stage_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "base/atomic_file.h"
#include "base/digest.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view entry_extension = ".stage";
constexpr std::size_t most_entries = 200;

Path path_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? value : "";
}

}  // namespace

Path StageCache::entry_of(std::string_view stage, const std::string& inputs) const {
    return folder_ / fmt::format("{}-{}{}", stage, digest_of(digest_of_program() + inputs), entry_extension);
}

void StageCache::fetch(std::string_view stage, const std::string& inputs, const std::function<void()>& run,
                       const Transfer& transfer) {
    if (recall(stage, inputs, transfer)) return reporter_.notice(fmt::format("{}: cached", stage));
    const auto start = std::chrono::steady_clock::now();
    run();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    reporter_.notice(fmt::format("{}: made in {:.2f} s", stage, taken.count()));
    keep(stage, inputs, transfer);
}

bool StageCache::recall(std::string_view stage, const std::string& inputs, const Transfer& transfer) {
    if (folder_.empty() || !read_archive(entry_of(stage, inputs), transfer)) return false;
    std::error_code ignored;
    fs::last_write_time(in_use_.emplace_back(entry_of(stage, inputs)), fs::file_time_type::clock::now(),
                        ignored);
    return true;
}

void StageCache::keep(std::string_view stage, const std::string& inputs, const Transfer& transfer) {
    if (folder_.empty()) return;
    try {
        write_archive(in_use_.emplace_back(entry_of(stage, inputs)), transfer);
        trim();
    } catch (const Error& error) {
        reporter_.warning(fmt::format("{}; going on without a cache", error.what()));
        folder_.clear();
    }
}

void StageCache::trim() const {
    remove_abandoned_files(folder_);
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, Path>> entries;
    for (fs::directory_iterator at(folder_, error), end; at != end; at.increment(error)) {
        if (at->path().extension() == entry_extension && at->is_regular_file(error)) {
            entries.emplace_back(at->last_write_time(error), at->path());
        }
    }
    std::ranges::sort(entries, std::greater());
    std::uintmax_t bytes = 0;
    for (std::size_t rank = 0; rank < entries.size(); ++rank) {
        const Path& entry = entries[rank].second;
        const std::uintmax_t size = fs::file_size(entry, error);
        if (!error) bytes += size;
        const bool is_spare = std::ranges::find(in_use_, entry) == in_use_.end();
        if (is_spare && (bytes > most_bytes_ || rank >= most_entries)) fs::remove(entry, error);
    }
}

Path cache_folder(const Path& usual) {
    const Path chosen = path_in("TERRELLA_CACHE");
    return chosen.empty() ? usual : chosen;
}

Path user_cache_folder() {
    if (const Path caches = path_in("XDG_CACHE_HOME"); !caches.empty()) return caches / "terrella";
    const Path home = path_in("HOME");
    return home.empty() ? home : home / ".cache" / "terrella";
}

}  // namespace terrella
