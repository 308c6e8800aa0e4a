// The tables of a wiki's page or a spreadsheet, as plain text. Nothing here knows what they are about.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/files.h"

namespace terrella {

struct TableRow {
    int line = 0;
    /// Without emphasis, links or code marks. A line break is '\n', and a raised "24" is "^24".
    std::vector<std::string> cells;

    /// Empty beyond the row's end.
    std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
};

enum class TableForm : std::uint8_t {
    ruled,
    /// Rows between bars that Markdown does not take for a table.
    loose,
    /// Lines of "name: value", each as two cells.
    prose,
    /// Delimited text whose semicolons hint that its decimals may have commas.
    semicolons,
    /// Its numbers have lost their formats, so that 65 % may arrive as 0.65.
    worksheet
};

struct Table {
    TableForm form = TableForm::ruled;
    std::size_t section = 0;
    std::string caption;
    std::vector<TableRow> rows;
};

/// What lies under a heading, or on a worksheet.
struct Section {
    /// A line of bold type serves as a heading below all the six.
    static constexpr int bold_level = 7;

    std::string title;
    int level = 0;
    std::size_t parent = 0;
};

class Document {
public:
    static constexpr std::uintmax_t max_bytes = 64 << 20;
    static constexpr std::size_t max_rows = 100'000;
    static constexpr std::size_t max_columns = 1024;
    static constexpr std::size_t max_cells = 10'000'000;

    /// Level 1 is the top.
    void open_section(std::string heading, int level);
    /// In the section that is open. Returns its index.
    std::size_t open_table(TableForm form);
    /// Throws an `Error` beyond the limits.
    void add_row(std::size_t table, TableRow row);
    /// If the line is of the form "name: value".
    void add_prose(int line, std::string_view text);

    /// Empty if it has none.
    std::string title;
    /// The first is all that comes before any heading.
    std::vector<Section> sections{1};
    std::vector<Table> tables;

private:
    std::size_t row_count_ = 0;
    std::size_t cell_count_ = 0;
};

/// GitHub-flavoured, with front matter.
Document parse_markdown(std::string_view text);
Document parse_mediawiki(std::string_view text);
/// Cells may be parted by commas, semicolons, tabs or bars.
Document parse_delimited(std::string_view text);

enum class DocumentKind : std::uint8_t { none, wiki, delimited, workbook, plain_text };

/// By its extension.
DocumentKind document_kind(const Path& path);

/// Each `Error` starts with the path.
Document read_document(const Path& path, const Warn& warn);

/// Workbooks need GDAL, which only the program links. Without a reader, they are refused.
void use_workbook_reader(Document (*reader)(const Path&));

}  // namespace terrella
