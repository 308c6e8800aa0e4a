#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/progress.h"
#include "body/catalogue.h"
#include "terrain/terrain.h"

namespace terrella {

/// Which body of a table is wanted, and how it is to be simulated.
struct BodyOptions {
    std::optional<std::string> body_id;
    Overrides overrides;
    std::optional<int> nside;

    /// Throws a `UsageError` if any is set. `kind` says what `path` is instead: "a world file".
    void refuse_for(const Path& path, std::string_view kind) const;
};

struct SourceOptions : BodyOptions {
    /// For rasters.
    std::optional<double> radius_m;
    std::optional<bool> has_sea;
};

/// Opens a page, a folder of pages, a definition, a world file or an elevation raster. An option that
/// does not apply to it is a `UsageError`. `progress` follows a simulation, if there is one.
std::unique_ptr<Terrain> open_source(const Path& path, const SourceOptions& options, const Warn& warn,
                                     const Progress& progress = {});

/// Why no world is made for an entry that has nothing wrong with it. Empty for all others.
std::string why_not_simulated(const Entry& entry);

}  // namespace terrella
