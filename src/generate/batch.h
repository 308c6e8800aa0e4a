// What `generate` is to make.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generate/generate.h"

namespace terrella {

struct Job {
    Entry entry;
    std::string stem;
    /// If the world is to be loaded instead of simulated.
    std::optional<Path> world_file;
    /// Its index among the batch's, if its system has other bodies to share one with.
    std::optional<std::size_t> sheet = {};
    /// False if another shard has it.
    bool is_own = true;

    [[nodiscard]] bool is_to_be_made() const { return is_own && entry.body.has_value(); }
};

/// A picture of all the bodies of one system.
struct SheetPlan {
    Path path;
    std::string title;
    /// Indices of jobs, rising.
    std::vector<std::size_t> members;
};

struct Batch {
    std::vector<Job> jobs;
    std::vector<SheetPlan> sheets;
    /// About whole files.
    std::vector<std::string> errors;
};

Batch read_batch(const GenerateOptions& options, Reporter& reporter);

/// Those that exist, among the body's new files or beside the file that it came from.
std::vector<Path> sidecars_of(const Job& job, const GenerateOptions& options);

}  // namespace terrella
