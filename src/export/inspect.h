#pragma once

#include "base/reporter.h"
#include "sources/source.h"

namespace terrella {

struct InspectOptions {
    static constexpr std::uint64_t default_sample = 200;

    /// How many tiles a level to try pruning. Either this or a tolerance asks for the trial.
    std::optional<std::uint64_t> sample;
    bool as_json = false;
};

/// Describes a source, or lists the bodies of a table that has several.
void inspect(const Path& path, SourceOptions source_options, const InspectOptions& options,
             Reporter& reporter);

}  // namespace terrella
