// CSV and its kin (RFC 4180), as spreadsheets of any country save them.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "tables/document.h"

namespace terrella {
namespace {

/// The earlier wins a tie, since a decimal comma may be on every line.
constexpr std::string_view delimiters = "\t;,|";
constexpr int lines_to_judge_by = 200;

bool is_comment(std::string_view rest) {
    return rest.starts_with("# ") || rest.starts_with("#\n") || rest.starts_with("#\r") ||
           rest.starts_with("##") || rest.starts_with("```");
}

std::size_t line_length(std::string_view rest) {
    return std::min(rest.find_first_of("\r\n"), rest.size());
}

/// The one that is on most lines, outside quotes.
char delimiter_of(std::string_view text) {
    std::array<int, delimiters.size()> lines_with{};
    for (int line = 0; line < lines_to_judge_by && !text.empty(); ++line) {
        std::array<int, delimiters.size()> is_present{};
        std::size_t at = is_comment(text) ? line_length(text) : 0;
        for (bool is_quoted = false; at < text.size() && (is_quoted || line_length(text.substr(at, 1)) > 0);
             ++at) {
            const bool starts_cell = at == 0 || delimiters.find(text[at - 1]) != std::string_view::npos ||
                                     text[at - 1] == '"' || text[at - 1] == ' ';
            if (text[at] == '"') is_quoted = !is_quoted && starts_cell;
            const std::size_t which = delimiters.find(text[at]);
            if (!is_quoted && which != std::string_view::npos) is_present[which] = 1;
        }
        for (std::size_t i = 0; i < delimiters.size(); ++i) lines_with[i] += is_present[i];
        text.remove_prefix(std::min(at + 1, text.size()));
    }
    return delimiters[static_cast<std::size_t>(std::ranges::max_element(lines_with) - lines_with.begin())];
}

class DelimitedReader {
public:
    explicit DelimitedReader(std::string_view text) : rest_(text) {
        // Excel's own way of saying which it is.
        const std::string_view first = text.substr(0, line_length(text));
        const std::size_t quote = first.starts_with('"') ? 1 : 0;
        const bool says_delimiter = lower(first.substr(quote, 4)) == "sep=" && first.size() > quote + 4;
        delimiter_ = says_delimiter ? first[quote + 4] : delimiter_of(text);
        if (says_delimiter) skip_line();
    }

    Document read() && {
        Document document;
        const std::size_t table =
            document.open_table(delimiter_ == ';' ? TableForm::semicolons : TableForm::ruled);
        while (!rest_.empty()) {
            if (is_comment(rest_) && !is_row_of_hashes()) {
                skip_line();
                continue;
            }
            TableRow row{line_, {read_cell()}};
            while (rest_.starts_with(delimiter_) && row.cells.size() <= Document::max_columns) {
                rest_.remove_prefix(1);
                row.cells.push_back(read_cell());
            }
            skip_line();
            // A spreadsheet may save a million empty rows.
            if (!std::ranges::all_of(row.cells, &std::string::empty)) document.add_row(table, std::move(row));
        }
        return document;
    }

private:
    /// A column may be headed "#".
    [[nodiscard]] bool is_row_of_hashes() const {
        const std::size_t next = rest_.find_first_not_of("# ");
        return next != std::string_view::npos && rest_[next] == delimiter_;
    }

    void skip_line() {
        rest_.remove_prefix(line_length(rest_));
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        ++line_;
    }

    std::string read_cell() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
        // ="007" is how Excel is told to leave text alone.
        if (rest_.starts_with("=\"")) rest_.remove_prefix(1);
        std::string cell = rest_.starts_with('"') ? read_quoted() : "";
        const std::array ends{delimiter_, '\r', '\n'};
        const std::size_t end = std::min(rest_.find_first_of(ends.data(), 0, ends.size()), rest_.size());
        cell += rest_.substr(0, end);
        rest_.remove_prefix(end);
        return std::string(trim(cell));
    }

    std::string read_quoted() {
        const int first_line = line_;
        std::string cell;
        for (rest_.remove_prefix(1); !rest_.empty();) {
            if (rest_.starts_with('\r') || rest_.starts_with('\n')) {
                cell += '\n';
                skip_line();
                continue;
            }
            const bool closes = rest_.starts_with('"') && !rest_.starts_with("\"\"");
            if (!closes) cell += rest_.front();
            rest_.remove_prefix(rest_.starts_with("\"\"") ? 2 : 1);
            if (!closes) continue;
            const std::size_t next = rest_.find_first_not_of(' ');
            const bool ends_cell = next == std::string_view::npos || rest_[next] == delimiter_ ||
                                   rest_[next] == '\r' || rest_[next] == '\n';
            // Otherwise this is another cell's opening quote, and the rows between would be swallowed.
            if (ends_cell || line_ == first_line) return cell;
            break;
        }
        throw Error(fmt::format("a quote on line {} is never closed", first_line));
    }

    std::string_view rest_;
    char delimiter_ = ',';
    int line_ = 1;
};

}  // namespace

Document parse_delimited(std::string_view text) {
    return DelimitedReader(text).read();
}

}  // namespace terrella
