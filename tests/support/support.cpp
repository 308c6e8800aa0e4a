#include "support/support.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <system_error>

#include "base/atomic_file.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/simd_target.h"

namespace terrella::test {
namespace {

/// As the program does, which spares the tests many page faults.
[[maybe_unused]] const bool keeps_memory = (keep_freed_memory(), true);

}  // namespace

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "terrella-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path TemporaryFolder::write(const Path& name, std::string_view bytes) const {
    write_text(path_ / name, bytes);
    return path_ / name;
}

Path source_dir() {
    return TERRELLA_SOURCE_DIR;
}

Path shared_path(const Path& relative) {
    const char* const setting = std::getenv("TERRELLA_SHARED");
    const bool is_set = setting != nullptr && *setting != '\0';
    return (source_dir() / (is_set ? setting : "../shared") / relative).lexically_normal();
}

std::string read_bytes(const Path& path) {
    require_readable(path);
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(contents).str();
}

std::string error_of(const std::function<void()>& job) {
    try {
        job();
    } catch (const Error& error) {
        return error.what();
    }
    ADD_FAILURE() << "expected an Error";
    return {};
}

void for_each_simd_target(const std::function<void()>& job) {
    std::set<std::string_view> tried;
    for (const char* const cap : {"", "avx2", "sse4", "portable"}) {
        cap_simd_target(cap);
        const std::string_view target = simd_target();
        SCOPED_TRACE(target);
        if (tried.insert(target).second) job();
    }
    cap_simd_target("");
}

void expect_repeatable(const std::function<std::string()>& make) {
    std::string expected;
    with_threads(1, [&] { expected = make(); });
    ASSERT_FALSE(expected.empty());
    for_each_simd_target([&] {
        with_threads(3, [&] { EXPECT_TRUE(make() == expected) << "differs from one thread at full width"; });
    });
}

}  // namespace terrella::test
