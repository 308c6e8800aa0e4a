#include "atlas/file_stamps.h"

#include <fmt/format.h>

#include <algorithm>

namespace terrella {
namespace {

std::string stamp_of(const Path& file) {
    std::error_code ignored;
    return fmt::format("{} {};", std::filesystem::file_size(file, ignored),
                       std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace

void FileStamps::add(const Path& file) {
    stamps_.emplace_back(file, stamp_of(file));
}

bool FileStamps::is_current() const {
    return std::ranges::all_of(stamps_,
                               [](const auto& stamp) { return stamp_of(stamp.first) == stamp.second; });
}

std::string FileStamps::text() const {
    std::string all;
    for (const auto& [file, stamp] : stamps_) all += stamp;
    return all;
}

}  // namespace terrella
