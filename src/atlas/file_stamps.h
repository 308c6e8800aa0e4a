#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/files.h"

namespace terrella {

/// The sizes and dates of some files, which need not exist, as they were when each was added.
class FileStamps {
public:
    void add(const Path& file);

    [[nodiscard]] bool is_current() const;
    /// Differs whenever a stamp does.
    [[nodiscard]] std::string text() const;

private:
    std::vector<std::pair<Path, std::string>> stamps_;
};

}  // namespace terrella
