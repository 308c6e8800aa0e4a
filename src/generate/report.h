// report.json, which is described in docs/files.md.
#pragma once

#include <string>
#include <vector>

#include "base/files.h"

namespace terrella {

/// What became of one body.
struct Outcome {
    std::string id;
    std::vector<Path> files;
    std::vector<std::string> warnings;
    std::vector<std::string> errors;
    std::string why_skipped;
    /// These are printed, and left out of the report.
    std::vector<std::string> notices = {};
    /// Its files are those of an earlier run.
    bool is_kept = false;
    /// By which `--resume` knows it. Empty unless it was made.
    std::string stamp = {};
    /// So many of the warnings, from the first, came from reading it, and the rest from making it.
    std::size_t reading_warnings = 0;

    [[nodiscard]] std::string_view status() const {
        if (!errors.empty()) return "failed";
        return why_skipped.empty() ? "ok" : "skipped";
    }
};

struct MadeSheet {
    Path file;
    std::string stamp;
};

struct Report {
    std::vector<Outcome> bodies;
    std::vector<MadeSheet> sheets;
    /// About whole files.
    std::vector<std::string> errors;
};

void write_report(const Report& report, const Path& path);

/// For another process of the same program.
std::vector<std::uint8_t> serialised(const Outcome& outcome);
Outcome outcome_from(const std::vector<std::uint8_t>& bytes);

}  // namespace terrella
