#pragma once

#include <optional>
#include <vector>

#include "base/reporter.h"
#include "sources/source.h"

namespace terrella {

/// Reads the inputs, passes on what is wrong with whole files, and keeps the bodies that were asked for.
Catalogue read_bodies(std::span<const Path> inputs, const BodyOptions& options, Reporter& reporter);

struct ListOptions : BodyOptions {
    std::vector<Path> inputs;
    bool as_json = false;
    /// Where to write a definition of each body.
    std::optional<Path> out_dir;
};

/// Reports the bodies as a table or as JSON. Returns false if any file or row could not be read.
bool list_bodies(const ListOptions& options, Reporter& reporter);

}  // namespace terrella
