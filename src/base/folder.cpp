#include "base/folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr int folder_flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

[[noreturn]] void fail(const Path& path, std::string_view verb, int cause = errno) {
    const bool is_full = cause == ENOSPC || cause == EDQUOT;
    throw Error(fmt::format("{}: cannot {}: {}{}", path.string(), verb,
                            std::generic_category().message(cause),
                            is_full ? "; make room and run this again" : ""));
}

/// Closes a file, and returns why the work on it or the closing failed, or 0.
int finish(int descriptor, bool has_failed) {
    const int cause = has_failed ? errno : 0;
    return close(descriptor) != 0 && cause == 0 ? errno : cause;
}

}  // namespace

Folder::Folder(Path path) : path_(std::move(path)), descriptor_(open(path_.c_str(), folder_flags)) {
    if (descriptor_ < 0) fail(path_, "open the folder");
}

Folder::Folder(const Folder& parent, const std::string& name) : path_(parent.path_ / name) {
    if (mkdirat(parent.descriptor_, name.c_str(), 0777) != 0 && errno != EEXIST)
        fail(path_, "make the folder");
    descriptor_ = openat(parent.descriptor_, name.c_str(), folder_flags | O_NOFOLLOW);
    if (descriptor_ < 0) fail(path_, "open the folder");
}

Folder::~Folder() {
    close(descriptor_);
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator at(path_, error), end; at != end; at.increment(error))
        names.push_back(at->path().filename().string());
    if (error) fail(path_, "list the folder", error.value());
    std::ranges::sort(names);
    return names;
}

std::optional<std::string> Folder::read(const std::string& name) const {
    const int file = openat(descriptor_, name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0 && (errno == ENOENT || errno == ENOTDIR)) return {};
    if (file < 0) fail(path_ / name, "read");
    struct stat status {};
    ssize_t count = fstat(file, &status) == 0 ? 1 : -1;
    std::string bytes(to_size(status.st_size), '\0');
    std::size_t done = 0;
    while (count > 0 && done < bytes.size()) {
        count = ::read(file, &bytes[done], bytes.size() - done);
        if (count > 0) done += to_size(count);
    }
    if (const int cause = finish(file, count < 0)) fail(path_ / name, "read", cause);
    bytes.resize(done);
    return bytes;
}

bool Folder::create(const std::string& name, std::string_view bytes) const {
    const int file = openat(descriptor_, name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno == EEXIST) return false;
    if (file < 0) fail(path_ / name, "write");
    while (!bytes.empty()) {
        const ssize_t count = write(file, bytes.data(), bytes.size());
        if (count < 0) break;
        bytes.remove_prefix(to_size(count));
    }
    if (const int cause = finish(file, !bytes.empty())) fail(path_ / name, "write", cause);
    return true;
}

void Folder::remove(const std::string& name) const {
    std::error_code error;
    fs::remove_all(path_ / name, error);
    if (error) fail(path_ / name, "delete", error.value());
}

void Folder::rename(const std::string& from, const std::string& to) const {
    if (renameat(descriptor_, from.c_str(), descriptor_, to.c_str()) != 0) fail(path_ / from, "rename");
    flush();
}

void Folder::lock(const std::function<void()>& before_waiting) const {
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    if (errno != EWOULDBLOCK) fail(path_, "lock");
    before_waiting();
    if (flock(descriptor_, LOCK_EX) != 0) fail(path_, "lock");
}

void Folder::flush() const {
    if (fsync(descriptor_) != 0 && errno != EINVAL) fail(path_, "flush");
}

void Folder::flush_file_system() const {
#ifdef __linux__
    if (syncfs(descriptor_) != 0) fail(path_, "flush");
#else
    sync();
#endif
}

void write_text_durably(const Path& path, std::string_view text) {
    AtomicFile file(path);
    file.write(text);
    const int copy = open(file.temporary_path().c_str(), O_WRONLY | O_CLOEXEC);
    if (copy < 0) fail(path, "write");
    if (const int cause = finish(copy, fsync(copy) != 0 && errno != EINVAL)) fail(path, "write", cause);
    file.commit();
    Folder(fs::absolute(path).parent_path()).flush();
}

std::uint64_t require_room_for_files(const Path& path, const ManyFiles& files, std::uint64_t small_files,
                                     std::uint64_t other_bytes) {
    const std::uint64_t count = files.count + small_files;
    struct statvfs disk {};
    Path existing = fs::absolute(path);
    while (statvfs(existing.c_str(), &disk) != 0 && existing.has_relative_path())
        existing = existing.parent_path();
    // Some file systems make inodes as needed, and give their number as 0.
    if (disk.f_files > 0 && disk.f_favail < count) {
        throw Error(fmt::format(
            "{}: needs {} inodes, one for each file, but only {} are free; make room or write elsewhere",
            path.string(), count, disk.f_favail));
    }
    // ZFS gives its largest block here, but stores small files in far less.
    const std::uint64_t block_bytes = std::clamp<std::uint64_t>(disk.f_frsize, 1, 4096);
    std::uint64_t blocks = 0;
    for (const std::uint64_t bytes : files.sampled_bytes) blocks += divide_up(bytes, block_bytes);
    const std::uint64_t bytes =
        (divide_up(blocks * files.count, files.sampled_bytes.size()) + small_files) * block_bytes +
        other_bytes;
    require_free_space(path, bytes);
    return bytes;
}

}  // namespace terrella
