#pragma once

#include <optional>
#include <vector>

#include "base/crew.h"
#include "base/reporter.h"
#include "sources/source.h"

namespace terrella {

enum class RenderMode : std::uint8_t { cartographic, photographic, both };

/// One of `count` jobs that share a batch without knowing of each other.
struct BatchShard {
    /// Schedulers count from 0 or from 1, so 0 and `count` are the same shard.
    std::size_t number = 0;
    std::size_t count = 1;
};

struct GenerateOptions : BodyOptions {
    /// Pages, folders and definitions; or else world files. With none, one temperate world is made.
    std::vector<Path> inputs;
    Path out_dir = "out";
    RenderMode render_mode = RenderMode::cartographic;
    /// Makes the default sizes a quarter as wide.
    bool is_small = false;
    /// Given one of these two, the map is twice as wide as high.
    std::optional<std::size_t> map_width;
    std::optional<std::size_t> map_height;
    std::optional<std::size_t> globe_size;
    /// For a single body, in place of the usual names.
    std::optional<Path> map_path;
    std::optional<Path> globe_path;
    bool saves_grids = false;
    /// Skips the bodies that an earlier run finished with the same definition and settings.
    bool resumes = false;
    std::optional<BatchShard> shard;
};

/// Makes the files of every body, and report.json. Bodies are reported in the order of the inputs, and
/// one that fails does not stop the rest. Returns false if any body or input failed.
bool generate(const GenerateOptions& options, Reporter& reporter, Crew& crew);

}  // namespace terrella
