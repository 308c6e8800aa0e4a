#include "base/open_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/openat2.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace {

/// Opening a pipe would otherwise wait for a writer.
constexpr int reading = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

std::optional<FileState> plain_file_state(const Descriptor& descriptor) {
    struct stat status {};
    if (fstat(descriptor.number(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return FileState{status.st_ino, to_size(status.st_size),
                     status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

/// For kernels before 5.6, and sandboxes that forbid openat2.
int open_step_by_step(const Path& path) {
    Descriptor folder(AT_FDCWD);
    for (const Path& step : path.parent_path()) {
        folder =
            Descriptor(openat(folder.number(), step.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        if (folder.number() < 0) return -1;
    }
    return openat(folder.number(), path.filename().c_str(), reading | O_NOFOLLOW);
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

Descriptor Descriptor::copy() const {
    Descriptor other(fcntl(number_, F_DUPFD_CLOEXEC, 0));
    if (other.number_ < 0) throw Error("too many files are open");
    return other;
}

std::optional<OpenFile> OpenFile::open(const Path& path) {
    return adopt(::open(path.c_str(), reading), path.c_str());
}

std::optional<OpenFile> OpenFile::open_without_links(const std::string& path) {
    open_how how{reading, 0, RESOLVE_NO_SYMLINKS};
    int number = to_int(syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how));
    if (number < 0 && (errno == ENOSYS || errno == EPERM)) number = open_step_by_step(path);
    return adopt(number, path.c_str());
}

std::optional<OpenFile> OpenFile::adopt(int number, const char* path) {
    if (number < 0) {
        const int cause = errno;
        for (const int absence : {ENOENT, ENOTDIR, ELOOP, ENAMETOOLONG, ENXIO}) {
            if (cause == absence) return {};
        }
        throw Error(fmt::format("{}: cannot read: {}", path, std::generic_category().message(cause)));
    }
    Descriptor descriptor(number);
    const std::optional<FileState> state = plain_file_state(descriptor);
    if (!state) return {};
    return OpenFile(std::move(descriptor), *state);
}

bool OpenFile::has_changed() const {
    return plain_file_state(descriptor_) != state_;
}

std::optional<std::string> OpenFile::read(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    for (std::size_t done = 0; done < count;) {
        const ssize_t got =
            pread(descriptor_.number(), &bytes[done], count - done, static_cast<off_t>(offset + done));
        if (got <= 0) return {};
        done += to_size(got);
    }
    return bytes;
}

std::size_t raise_open_file_limit() {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace terrella
