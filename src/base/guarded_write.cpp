#include "base/guarded_write.h"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/atomic_file.h"
#include "base/error.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

[[noreturn]] void fail(const Path& path) {
    throw Error(fmt::format("{}: cannot write: {}", path.string(), std::generic_category().message(errno)));
}

/// A file or a folder.
std::unique_ptr<std::FILE, Closer> held(const Path& path, const Path& on_behalf_of) {
    std::unique_ptr<std::FILE, Closer> file(std::fopen(path.empty() ? "." : path.c_str(), "re"));
    if (!file) fail(on_behalf_of);
    return file;
}

}  // namespace

bool write_text_if(const Path& path, std::string_view text, const std::function<bool()>& is_unchanged) {
    std::error_code missing;
    const Path real = fs::canonical(path, missing);
    if (!missing && access(real.c_str(), W_OK) != 0) fail(path);

    AtomicFile file(missing ? path : real);
    file.write(text);
    if (fsync(fileno(held(file.temporary_path(), path).get())) != 0 && errno != EINVAL) fail(path);
    std::error_code ignored;
    if (!missing) fs::permissions(file.temporary_path(), fs::status(real, ignored).permissions(), ignored);

    const auto folder = held(file.path().parent_path(), path);
    flock(fileno(folder.get()), LOCK_EX);
    if (!is_unchanged()) return false;
    file.commit();
    return true;
}

}  // namespace terrella
