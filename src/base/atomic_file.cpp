#include "base/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <deque>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view temporary_prefix = ".terrella-";
constexpr std::string_view temporary_suffix = ".tmp";

struct Unfinished {
    std::mutex mutex;
    std::set<Path> paths;
    unsigned ever_made = 0;
};

Unfinished& unfinished() {
    // Never destroyed, since an interrupt may come while the process is ending.
    static auto* const files = new Unfinished;
    return *files;
}

Path temporary_path_in(const Path& folder, std::string_view name) {
    return folder / fmt::format("{}{}{}", temporary_prefix, name, temporary_suffix);
}

/// Between opening a file and locking it, another process may have renamed or removed it.
bool is_still_named(int descriptor, const Path& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

/// A file or folder held open, if it exists.
class Held {
public:
    explicit Held(const Path& path)
        : descriptor_(open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {}
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    ~Held() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    void lock() const { flock(descriptor_, LOCK_EX); }
    /// A network file system grants only a shared lock on a file that is open for reading.
    [[nodiscard]] bool is_abandoned() const { return flock(descriptor_, LOCK_SH | LOCK_NB) == 0; }

private:
    int descriptor_;
};

}  // namespace

AtomicFile::AtomicFile(Path path) : path_(std::move(path)) {
    prepare_place();
    const std::scoped_lock lock(unfinished().mutex);
    while (descriptor_ < 0) {
        temporary_path_ =
            temporary_path_in(path_.parent_path(), fmt::format("{}-{}", getpid(), unfinished().ever_made++));
        // A process on another machine may have the same number.
        descriptor_ = open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0 && errno == EEXIST) continue;
        if (descriptor_ < 0) fail();
        // Tells `remove_abandoned_files` that the writer is alive, unless that has just been here.
        flock(descriptor_, LOCK_EX);
        if (!is_still_named(descriptor_, temporary_path_)) close(std::exchange(descriptor_, -1));
    }
    unfinished().paths.insert(temporary_path_);
}

AtomicFile::AtomicFile(Path path, std::string_view job)
    : path_(std::move(path)),
      temporary_path_(temporary_path_in(path_.parent_path(), job)),
      keeps_temporary_(true) {
    prepare_place();
    descriptor_ = open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    const bool is_taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (is_taken || !is_still_named(descriptor_, temporary_path_)) {
        close(descriptor_);
        throw Error(
            fmt::format("{}: another process is writing it; wait for that, or end it", path_.string()));
    }
}

void AtomicFile::prepare_place() const {
    std::error_code ignored;
    if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
        throw Error(fmt::format("{}: cannot write: it exists and is not a plain file", path_.string()));
    }
    make_folder(path_.parent_path());
}

AtomicFile::~AtomicFile() {
    if (!keeps_temporary_) unlink(temporary_path_.c_str());
    close(descriptor_);
    const std::scoped_lock lock(unfinished().mutex);
    unfinished().paths.erase(temporary_path_);
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
    write_at(next_offset_, bytes);
}

void AtomicFile::write(std::string_view text) {
    write(bytes_of(text));
}

void AtomicFile::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
    next_offset_ = offset;
    while (!bytes.empty()) {
        const ssize_t written =
            pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(next_offset_));
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) fail();
        bytes = bytes.subspan(to_size(written));
        next_offset_ += to_size(written);
    }
}

void AtomicFile::resize(std::uint64_t size) const {
    if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail();
}

void AtomicFile::start_flush() const {
#ifdef __linux__
    sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void AtomicFile::flush() const {
    if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void AtomicFile::release_pages_from([[maybe_unused]] std::uint64_t offset) const {
#ifdef __linux__
    posix_fadvise(descriptor_, static_cast<off_t>(offset), 0, POSIX_FADV_DONTNEED);
#endif
}

void AtomicFile::commit() {
    finish_writing();
    take_name();
}

void AtomicFile::commit_together(std::span<AtomicFile* const> files) {
    // Freeing a large file takes seconds. Held open, the old ones are freed after the last rename.
    std::deque<Held> replaced;
    for (const AtomicFile* file : files) {
        file->flush();
        replaced.emplace_back(file->path_);
    }
    const Held folder(files.back()->path_.parent_path());
    folder.lock();
    const std::scoped_lock lock(unfinished().mutex);
    for (AtomicFile* file : files) file->take_name();
}

void AtomicFile::finish_writing() const {
    // Network file systems report failed writes on closing. Closing a copy keeps the lock.
    if (close(dup(descriptor_)) != 0) fail();
}

void AtomicFile::take_name() {
    if (std::rename(temporary_path_.c_str(), path_.c_str()) != 0) fail();
    // The name is free now, and may become another's.
    keeps_temporary_ = true;
}

void AtomicFile::fail() const {
    const bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("{}: cannot write: {}{}", path_.string(), cause,
                            is_full ? "; make room or write elsewhere" : ""));
}

void write_text(const Path& path, std::string_view text) {
    AtomicFile file(path);
    file.write(text);
    file.commit();
}

void remove_unfinished_files() {
    unfinished().mutex.lock();
    for (const Path& path : unfinished().paths) unlink(path.c_str());
}

void remove_abandoned_files(const Path& folder) {
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; at != end; at.increment(error)) {
        const std::string name = at->path().filename().string();
        if (!name.starts_with(temporary_prefix) || !name.ends_with(temporary_suffix)) continue;
        if (const Held file(at->path()); file.is_abandoned()) unlink(at->path().c_str());
    }
}

}  // namespace terrella
