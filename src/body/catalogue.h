#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "body/body.h"

namespace terrella {

/// What the user changes in every body that is read.
struct Overrides {
    /// Mixed into each body's own seed.
    std::optional<std::uint64_t> reroll;
    /// Dotted keys with their text.
    std::vector<std::pair<std::string, std::string>> values;

    /// Gives a derived body the colours of a palette file. May be empty.
    std::function<void(Body&)> recolor;

    /// From "KEY=VALUE". Throws a `UsageError` if either will not do.
    void add(const std::string& assignment);

    /// For a key of `own_ground.h`. Throws an `Error` that says what it expected.
    void add_ground(const std::string& key, const std::string& text);

    /// The body with these changes, and everything else derived.
    [[nodiscard]] Body resolve(Body body) const;
};

/// One row of a table, or one definition.
struct Entry {
    std::string id;
    /// Absent if the entry has errors or was skipped.
    std::optional<Body> body;
    std::string why_skipped;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    /// Empty unless it is a row of one.
    Path page = {};
};

struct Catalogue {
    std::vector<Entry> entries;
    /// About whole files.
    std::vector<std::string> notices;
    std::vector<std::string> warnings;
    std::vector<std::string> errors;

    /// Keeps only the entry with this id or, failing that, this name. Throws if there is none.
    void keep_only(const std::string& id);
};

/// Any file that may hold tables of bodies: a wiki's page, or a spreadsheet.
bool is_page(const Path& path);
bool is_definition(const Path& path);

/// Reads pages, folders of pages and definitions; with no input, one temperate world. What is wrong
/// with one file or row is recorded, and does not stop the rest.
Catalogue read_catalogue(std::span<const Path> inputs, const Overrides& overrides);

}  // namespace terrella
