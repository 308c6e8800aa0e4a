#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace terrella {

struct TableRow {
    int line = 0;
    /// Plain text, without emphasis, links or code marks.
    std::vector<std::string> cells;
};

/// The header row comes first. All rows are as long as it is.
using Table = std::vector<TableRow>;

struct MarkdownPage {
    /// The first top-level heading.
    std::string title;
    std::vector<Table> tables;
    /// Each line of ordinary text of the form "name: value", as two cells.
    std::vector<TableRow> properties;
    /// The first of each run of lines that look like table rows but belong to no table.
    std::vector<int> stray_row_lines;
};

/// Reads GitHub-flavoured Markdown.
MarkdownPage parse_markdown(std::string_view text);

}  // namespace terrella
