#include "tables/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/text.h"
#include "base/unicode.h"

namespace terrella {
namespace {

Document (*workbook_reader)(const Path&) = nullptr;

bool has_line_starting(std::string_view text, std::string_view start) {
    return text.starts_with(start) || text.find(fmt::format("\n{}", start)) != std::string_view::npos;
}

Document parse(std::string_view text, const Path& path) {
    const DocumentKind kind = document_kind(path);
    if (kind == DocumentKind::delimited) return parse_delimited(text);
    const bool has_rule =
        text.find("--|") != std::string_view::npos || text.find("-- |") != std::string_view::npos;
    if (extension_of(path).ends_with("wiki") || (!has_rule && has_line_starting(text, "{|")))
        return parse_mediawiki(text);
    // Excel's "Unicode Text" is a .txt of tabs.
    return kind == DocumentKind::wiki || has_rule ? parse_markdown(text) : parse_delimited(text);
}

}  // namespace

void Document::open_section(std::string heading, int level) {
    std::size_t parent = sections.size() - 1;
    while (parent > 0 && sections[parent].level >= level) parent = sections[parent].parent;
    sections.push_back({composed(std::move(heading)), level, parent});
}

std::size_t Document::open_table(TableForm form) {
    if (tables.size() == max_rows) throw Error(fmt::format("has over {} tables; split it", max_rows));
    tables.push_back({form, sections.size() - 1, {}, {}});
    return tables.size() - 1;
}

void Document::add_row(std::size_t table, TableRow row) {
    if (row.cells.size() > max_columns)
        throw Error(fmt::format("line {} has over {} columns", row.line, max_columns));
    if (++row_count_ > max_rows) throw Error(fmt::format("has over {} rows; split it", max_rows));
    cell_count_ += row.cells.size();
    if (cell_count_ > max_cells) throw Error(fmt::format("has over {} cells; split it", max_cells));
    for (std::string& cell : row.cells) cell = composed(std::move(cell));
    tables[table].rows.push_back(std::move(row));
}

void Document::add_prose(int line, std::string_view text) {
    constexpr std::size_t longest_name = 60;
    const std::size_t colon = text.find(':');
    if (colon > longest_name) return;
    if (tables.empty() || tables.back().form != TableForm::prose ||
        tables.back().section + 1 != sections.size())
        open_table(TableForm::prose);
    // Dataview's fields have two colons.
    const std::size_t value = std::min(text.find_first_not_of(':', colon), text.size());
    add_row(tables.size() - 1,
            {line, {std::string(trim(text.substr(0, colon))), std::string(trim(text.substr(value)))}});
}

DocumentKind document_kind(const Path& path) {
    using enum DocumentKind;
    constexpr std::array<std::pair<std::string_view, DocumentKind>, 11> kinds{{{".md", wiki},
                                                                               {".markdown", wiki},
                                                                               {".wiki", wiki},
                                                                               {".mediawiki", wiki},
                                                                               {".csv", delimited},
                                                                               {".tsv", delimited},
                                                                               {".tab", delimited},
                                                                               {".xlsx", workbook},
                                                                               {".xlsm", workbook},
                                                                               {".ods", workbook},
                                                                               {".txt", plain_text}}};
    const std::string extension = extension_of(path);
    const auto* found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return kind.first == extension; });
    return found == kinds.end() ? none : found->second;
}

Document read_document(const Path& path, const Warn& warn) {
    if (document_kind(path) == DocumentKind::workbook) {
        require_readable(path);
        if (workbook_reader != nullptr) return workbook_reader(path);
        throw Error(
            fmt::format("{}: only the terrella program reads workbooks; save it as CSV", path.string()));
    }
    const std::string text = decode_text(read_bytes(path, Document::max_bytes), path.string(), warn);
    try {
        return parse(text, path);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void use_workbook_reader(Document (*reader)(const Path&)) {
    workbook_reader = reader;
}

}  // namespace terrella
