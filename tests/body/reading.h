// Reading pages from text.
#pragma once

#include <fmt/format.h>

#include "body/page.h"
#include "support/support.h"
#include "tables/document.h"

namespace terrella::test {

inline Catalogue catalogue_of(const Document& document, const Overrides& overrides = {}) {
    Catalogue catalogue;
    EXPECT_TRUE(read_page(document, "sol.md", overrides, catalogue));
    return catalogue;
}

inline Catalogue page(const std::string& markdown, const Overrides& overrides = {}) {
    return catalogue_of(parse_markdown(markdown), overrides);
}

inline Catalogue csv(const std::string& text) {
    return catalogue_of(parse_delimited(text));
}

/// The header is on line 3, and the rows start on line 5.
inline std::string table(const std::string& header, const std::string& rows) {
    std::string rule = "---";
    for (const char letter : header) rule += letter == '|' ? "|---" : "";
    return fmt::format("Star: G2V\n\n| {} |\n|{}|\n{}\n", header, rule, rows);
}

inline Catalogue files(const Path& input) {
    return read_catalogue(std::span(&input, 1), {});
}

inline Body body_in(Catalogue catalogue, const std::string& id) {
    catalogue.keep_only(id);
    EXPECT_THAT(catalogue.entries[0].errors, testing::IsEmpty());
    return catalogue.entries[0].body.value();
}

/// The one body of a table with these headings and cells.
inline Entry entry_with(const std::string& header, const std::string& cells) {
    return page(table("Name | Year | " + header, "| a | | " + cells + " |")).entries.at(0);
}

inline Body body_with(const std::string& header, const std::string& cells) {
    const Entry entry = entry_with(header, cells);
    EXPECT_THAT(entry.errors, testing::IsEmpty());
    return entry.body.value_or(Body());
}

}  // namespace terrella::test
