#include "atlas/folder_search.h"

#include <algorithm>
#include <deque>

#include "base/text.h"
#include "body/file_names.h"
#include "opening/body_options.h"
#include "settlements/sidecar.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// Someone may serve their home folder.
constexpr std::size_t most_entries = 100'000;

bool holds_no_sources(const Path& folder) {
    std::error_code ignored;
    return folder.filename() == "node_modules" ||
           std::ranges::any_of(std::array{"latest.json", "tiles.json", "terrain.json", "api/atlas.json"},
                               [&](const char* mark) { return fs::exists(folder / mark, ignored); });
}

bool may_be_source(const Path& file) {
    const bool is_table = is_page(file) && extension_of(file) != ".txt" && holds_bodies(file) &&
                          !file.filename().string().starts_with("~$");
    return (is_table || is_listed(extension_of(file), ".json,.npz,.toml,.pack")) &&
           !names_settlements(file) && !is_report(file) &&
           !is_listed(file.filename().string(), "manifest.json,features.json,terrella.toml");
}

}  // namespace

std::vector<Path> sources_under(const Path& folder) {
    std::vector<Path> files;
    std::size_t seen = 0;
    for (std::deque<Path> waiting{folder}; !waiting.empty() && seen < most_entries; waiting.pop_front()) {
        std::error_code error, ignored;
        for (fs::directory_iterator at(waiting.front(), error), end; at != end; at.increment(error), ++seen) {
            const Path& path = at->path();
            if (path.filename().string().starts_with('.')) continue;
            if (at->is_regular_file(ignored)) {
                if (may_be_source(path)) files.push_back(path);
            } else if (at->is_directory(ignored) && !at->is_symlink(ignored) && !holds_no_sources(path)) {
                waiting.push_back(path);
            }
        }
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace terrella
