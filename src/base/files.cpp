#include "base/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/encoding.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

}  // namespace

void require_readable(const Path& path) {
    if (access(path.c_str(), R_OK) != 0) {
        throw Error(fmt::format("{}: cannot read: {}", path.string(), last_system_error()));
    }
    if (fs::is_directory(path)) throw Error(fmt::format("{}: is a folder; name a file", path.string()));
}

std::string read_text(const Path& path) {
    return decode_text(read_bytes(path, max_text_bytes), path.string());
}

void make_folder(const Path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) throw Error(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));
}

void require_free_space(const Path& path, std::uintmax_t bytes) {
    std::error_code error;
    Path existing = fs::absolute(path);
    while (!fs::exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
    const fs::space_info space = fs::space(existing, error);
    if (!error && space.available < bytes) {
        throw Error(fmt::format("{}: needs about {}, but only {} is free; make room or write elsewhere",
                                path.string(), describe_bytes(bytes), describe_bytes(space.available)));
    }
}

std::string extension_of(const Path& path) {
    return lower(path.extension().string());
}

std::string safe_file_name(std::string_view name) {
    // Leaves room for a suffix within the usual limit of 255 bytes, and cuts between characters.
    std::size_t length = std::min<std::size_t>(name.size(), 180);
    while (length > 0 && length < name.size() && (name[length] & 0xC0) == 0x80) --length;

    std::string safe(name.substr(0, length));
    constexpr std::string_view reserved = R"(/\:*?"<>|)";
    for (char& letter : safe) {
        if (static_cast<unsigned char>(letter) < ' ' || reserved.find(letter) != std::string_view::npos) {
            letter = '_';
        }
    }
    if (safe.empty()) return "_";
    if (safe[0] == '.' || safe[0] == '-') safe[0] = '_';
    return safe;
}

std::string describe_bytes(std::uintmax_t bytes) {
    if (bytes < 1 << 20) return fmt::format("{} KiB", divide_up(bytes, 1024));
    const double mebibytes = to_double(bytes) / (1 << 20);
    return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes)
                            : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

}  // namespace terrella
