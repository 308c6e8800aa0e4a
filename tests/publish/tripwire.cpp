// Preloaded into a program, this counts the calls that change the disk or take a lock, and sends the program
// the signal TRIPWIRE_SIGNAL just before call number TRIPWIRE_STEP. A timer would nearly always fire while
// the program is still starting, and never between two renames. With TRIPWIRE_TRACE, it names each call on
// stderr.
#include <dlfcn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace {

std::atomic<long> steps = 0;

long setting(const char* name) {
    const char* text = std::getenv(name);
    return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

template <class Result = int, class... Arguments>
Result step(const char* name, const char* path, Arguments... arguments) {
    if (setting("TRIPWIRE_TRACE") != 0) dprintf(STDERR_FILENO, "step %s %s\n", name, path);
    if (++steps == setting("TRIPWIRE_STEP")) raise(static_cast<int>(setting("TRIPWIRE_SIGNAL")));
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int file, const void* bytes, size_t count) {
    return step<ssize_t>("write", "", file, bytes, count);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
    return step<ssize_t>("pwrite", "", file, bytes, count, offset);
}

int mkdirat(int folder, const char* path, mode_t mode) noexcept {
    return step("mkdirat", path, folder, path, mode);
}

int rename(const char* from, const char* to) noexcept {
    return step("rename", to, from, to);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
    return step("renameat", to, from_folder, from, to_folder, to);
}

int remove(const char* path) noexcept {
    return step("remove", path, path);
}

int unlinkat(int folder, const char* path, int flags) noexcept {
    return step("unlinkat", path, folder, path, flags);
}

int flock(int file, int operation) noexcept {
    return step("flock", "", file, operation);
}

int fsync(int file) {
    return step("fsync", "", file);
}

int syncfs(int file) noexcept {
    return step("syncfs", "", file);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
