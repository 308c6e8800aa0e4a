#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace terrella::test {

/// A new, empty folder that is removed with all it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }

    /// Makes a file in the folder and returns its path.
    [[nodiscard]] Path write(const Path& name, std::string_view bytes) const;

private:
    Path path_;
};

/// The root of the checkout.
Path source_dir();

/// A path under $TERRELLA_SHARED, which defaults to `shared` beside the checkout.
Path shared_path(const Path& relative);

std::string read_bytes(const Path& path);

/// The message of the Error that `job` throws. The test fails if it throws none.
std::string error_of(const std::function<void()>& job);

/// Calls `job` once under each set of vector instructions that this processor has.
void for_each_simd_target(const std::function<void()>& job);

/// Checks that `make` returns the same bytes for every vector width and for 1 and 3 threads.
void expect_repeatable(const std::function<std::string()>& make);

/// The bytes of a vector or span of plain values.
template <class Values>
std::string bytes_of(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data())};
}

}  // namespace terrella::test

/// Skips the test unless `shared_path(relative)` exists.
#define SKIP_WITHOUT_SHARED(relative)                                    \
    if (!std::filesystem::exists(terrella::test::shared_path(relative))) \
    GTEST_SKIP() << terrella::test::shared_path(relative) << " is missing; set TERRELLA_SHARED"
