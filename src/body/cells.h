#pragma once

#include "body/records.h"

namespace terrella {

/// What a record's cells say, with nothing derived.
struct Reading {
    Body body;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    bool has_bad_orbit = false;
};

/// A moon's distance is from its planet, which nothing needs.
Reading read_cells(const Record& record, bool is_moon);

/// Gives `body` those of `other`'s values that it lacks, and whose keys start so.
void take_missing(Body& body, const Body& other, std::string_view key_start);

}  // namespace terrella
