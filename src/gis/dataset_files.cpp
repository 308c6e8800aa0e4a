#include "gis/dataset_files.h"

#include <algorithm>
#include <deque>
#include <set>

#include "gis/gdal_support.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

std::vector<Path> parts_of(const Path& path) {
    std::vector<Path> parts;
    std::error_code error;
    if (fs::is_directory(path, error)) {
        for (fs::directory_iterator at(path, error), end; at != end; at.increment(error)) {
            if (!at->path().filename().string().starts_with('.')) parts.push_back(at->path());
        }
        std::ranges::sort(parts);
        return parts;
    }
    const GdalErrors ignored(path, "cannot read");
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR));
    const CPLStringList names(dataset ? dataset->GetFileList() : nullptr);
    parts.reserve(static_cast<std::size_t>(names.size()));
    for (int name = 0; name < names.size(); ++name) parts.emplace_back(names[name]);
    return parts;
}

}  // namespace

std::vector<Path> files_of_dataset(const Path& path) {
    register_gdal_drivers();
    std::vector<Path> files;
    std::set<Path> seen;
    for (std::deque<Path> waiting{path}; !waiting.empty(); waiting.pop_front()) {
        std::error_code error;
        const Path file = fs::canonical(waiting.front(), error);
        if (error || !seen.insert(file).second) continue;
        const bool is_plain = fs::is_regular_file(file, error);
        if (is_plain) files.push_back(file);
        if (!is_plain && !fs::is_directory(file, error)) continue;
        for (const Path& part : parts_of(waiting.front())) waiting.push_back(part);
    }
    return files;
}

}  // namespace terrella
