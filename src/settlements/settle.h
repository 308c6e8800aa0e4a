// The commands that write sidecars.
#pragma once

#include "sources/source.h"

namespace terrella {

struct SettleOptions {
    static constexpr std::size_t max_count = 5000;

    /// In place of the sidecar's usual folder, or its whole path.
    std::optional<Path> out_dir;
    std::optional<Path> output;
    /// In place of the body's.
    std::optional<double> population;
    std::optional<std::size_t> count;
    /// If not, a sidecar that exists is left alone.
    bool adds = false;
};

/// Proposes settlements for the source or, if it is a table and no body is chosen, for each of its inhabited
/// bodies. Returns false if any of those failed.
bool settle(const Path& source, const SourceOptions& how, const SettleOptions& options, Reporter& reporter);

struct ExchangeOptions {
    Path sidecar;
    std::vector<Path> imports;
    std::optional<Path> export_path;
};

/// Imports and then exports GeoJSON. With neither to do, it checks the sidecar and says what it holds.
void exchange_settlements(const ExchangeOptions& options, Reporter& reporter);

}  // namespace terrella
