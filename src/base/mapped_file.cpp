#include "base/mapped_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/open_file.h"

namespace terrella {
namespace {

std::uint64_t size_of(const Path& path) {
    require_readable(path);
    // Only an open file's size is sure to be fresh on a network file system.
    const std::optional<OpenFile> file = OpenFile::open(path);
    return file ? file->state().size : std::filesystem::file_size(path);
}

}  // namespace

MappedFile::MappedFile(const Path& path) : size_(size_of(path)) {
    if (size_ == 0) return;
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = descriptor < 0 ? MAP_FAILED : mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor, 0);
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (start == MAP_FAILED) {
        throw Error(
            fmt::format("{}: cannot read: {}", path.string(), std::generic_category().message(cause)));
    }
    start_ = static_cast<std::uint8_t*>(start);
}

MappedFile::~MappedFile() {
    if (start_ != nullptr) munmap(start_, size_);
}

void MappedFile::release_pages() const {
    madvise(start_, size_, MADV_DONTNEED);
}

}  // namespace terrella
