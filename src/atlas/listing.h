#pragma once

#include <memory>

#include "atlas/listed_body.h"

namespace terrella {

using SharedBody = std::shared_ptr<const ListedBody>;

/// The bodies of a source, as its files were at one moment.
struct Listing {
    /// Null if there is none.
    [[nodiscard]] SharedBody find(std::string_view key) const;

    std::vector<SharedBody> bodies;
    /// About files that name no body.
    std::vector<std::string> problems;
};

/// A file or database to list, and the flags that apply to it.
struct ListedFile {
    Path path;
    SourceOptions options;
    /// It was only found in a folder, so it may be no source at all, and the flags may be meant for others.
    bool is_found = false;
};

/// Sets the `id`, `kind` and `radius_m` of a raster or of contours, which only opening them can tell.
using Identify = std::function<void(ListedBody&)>;

/// Simulates nothing. A broken body is listed with its error. Throws a `UsageError` if a flag does not apply
/// to a file that was named.
Listing list_files(std::span<const ListedFile> files, const Identify& identify);

}  // namespace terrella
