#include "base/memory_limit.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"

namespace terrella {
namespace {

std::uintmax_t allowed_bytes() {
    std::uintmax_t bytes = to_size(sysconf(_SC_PHYS_PAGES)) * to_size(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min<std::uintmax_t>(bytes, limit.rlim_cur);
    }
    // Containers and schedulers such as Slurm set their limits on a control group, or on one above it.
    const auto apply_limit_in = [&](const Path& file) {
        if (std::uintmax_t limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
    };
    apply_limit_in("/sys/fs/cgroup/memory/memory.limit_in_bytes");
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::/")) continue;
        for (Path group = line.substr(4);; group = group.parent_path()) {
            apply_limit_in("/sys/fs/cgroup" / group / "memory.max");
            if (!group.has_relative_path()) break;
        }
    }
    return bytes;
}

}  // namespace

void require_memory(std::uintmax_t bytes, std::string_view job, std::string_view advice) {
    static const std::uintmax_t allowed = allowed_bytes();
    if (bytes <= allowed) return;
    throw Error(fmt::format("{} needs about {} of memory, and this machine allows {}; {}", job,
                            describe_bytes(bytes), describe_bytes(allowed), advice));
}

}  // namespace terrella
