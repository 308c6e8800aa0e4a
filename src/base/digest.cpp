#include "base/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/mapped_file.h"
#include "base/program_path.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t largest_read_bytes = 256 << 20;

std::string digest_of_bytes(const void* bytes, std::size_t count) {
    const XXH128_hash_t hash = XXH3_128bits(bytes, count);
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string digest_of_file(const Path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size == 0 || size > largest_read_bytes) {
        return digest_of(
            fmt::format("{} {}", size, fs::last_write_time(path, error).time_since_epoch().count()));
    }
    const MappedFile file(path);
    return digest_of_bytes(file.bytes().data(), file.bytes().size());
}

std::string digest_of_files(std::span<const Path> paths) {
    std::string all;
    try {
        for (const Path& path : paths) {
            if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
            all += digest_of_file(path);
        }
    } catch (const Error&) {
        return {};
    }
    return digest_of(all);
}

std::string digest_of(std::string_view text) {
    return digest_of_bytes(text.data(), text.size());
}

const std::string& digest_of_program() {
    static const std::string digest = digest_of_file(program_path());
    return digest;
}

}  // namespace terrella
