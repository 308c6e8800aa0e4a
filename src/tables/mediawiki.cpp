// MediaWiki's headings, tables and infoboxes.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/numbers.h"
#include "base/text.h"
#include "tables/document.h"
#include "tables/markup.h"
#include "tables/wikitext.h"

namespace terrella {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t deepest_nesting = 16;

struct WikiCell {
    std::string text;
    std::size_t columns = 1;
    std::size_t rows = 1;
};

std::size_t span_in(std::string_view attributes, std::string_view name) {
    const std::size_t start = lower(attributes).find(name);
    const std::size_t digits = start == npos ? npos : attributes.find_first_of("0123456789", start);
    std::size_t span = 1;
    if (digits != npos) std::from_chars(&attributes[digits], attributes.data() + attributes.size(), span);
    return std::clamp<std::size_t>(span, 1, Document::max_columns);
}

WikiCell cell_of(std::string_view written) {
    const std::string_view attributes = split_wikitext(written, "|").front();
    if (attributes.size() == written.size()) return {std::string(written)};
    return {std::string(written.substr(attributes.size() + 1)), span_in(attributes, "colspan"),
            span_in(attributes, "rowspan")};
}

/// A table whose closing line has not come yet.
struct OpenTable {
    std::size_t index = 0;
    int row_line = 0;
    std::vector<WikiCell> row = {};
    /// By column: what reaches down from the rows above.
    std::vector<WikiCell> hanging = {};

    TableRow take_row() {
        TableRow taken{row_line, {}};
        const auto is_hanging = [&](std::size_t column) {
            return column < hanging.size() && hanging[column].rows > 1;
        };
        const auto take_hanging = [&] {
            for (std::size_t column = taken.cells.size(); is_hanging(column); ++column) {
                --hanging[column].rows;
                taken.cells.push_back(hanging[column].text);
            }
        };
        for (const WikiCell& cell : row) {
            take_hanging();
            for (std::size_t part = 0; part < cell.columns && taken.cells.size() <= Document::max_columns;
                 ++part) {
                taken.cells.push_back(part == 0 ? plain_wikitext(cell.text) : "");
                hanging.resize(std::max(hanging.size(), taken.cells.size()));
                if (cell.rows > 1)
                    hanging[taken.cells.size() - 1] = {taken.cells.back().substr(0, 200), 1, cell.rows};
            }
        }
        take_hanging();
        row.clear();
        return taken;
    }
};

class MediaWikiReader {
public:
    Document read(std::string_view text) && {
        const std::string kept = without_asides(text);
        for (const std::string_view line : lines_of(kept)) {
            ++line_;
            read_line(trim(line));
        }
        for (; !open_.empty(); open_.pop_back()) end_row();
        return std::move(document_);
    }

private:
    void read_line(std::string_view line) {
        if (line.substr(std::min(line.find_first_not_of(": "), line.size())).starts_with("{|")) {
            if (open_.size() == deepest_nesting)
                throw Error(fmt::format("line {}: tables are nested over {} deep", line_, deepest_nesting));
            open_.push_back({document_.open_table(TableForm::ruled)});
        } else if (!open_.empty()) {
            read_table_line(line);
        } else if (line.size() > 2 && line.starts_with('=') && line.ends_with('=')) {
            const std::size_t level = std::min(line.find_first_not_of('='), (line.size() - 1) / 2);
            document_.open_section(plain_wikitext(line.substr(level, line.size() - 2 * level)),
                                   to_int(level));
            if (level == 1 && document_.title.empty()) document_.title = document_.sections.back().title;
        } else {
            read_prose(line);
        }
    }

    void read_table_line(std::string_view line) {
        OpenTable& table = open_.back();
        if (line.starts_with("|}") || line.starts_with("|-")) {
            end_row();
            if (line.starts_with("|}")) open_.pop_back();
        } else if (line.starts_with("|+")) {
            document_.tables[table.index].caption = plain_wikitext(cell_of(line.substr(2)).text);
        } else if (line.starts_with('|') || line.starts_with('!')) {
            if (table.row.empty()) table.row_line = line_;
            for (const std::string_view run : split_wikitext(line.substr(1), "||")) {
                for (const std::string_view cell :
                     line[0] == '!' ? split_wikitext(run, "!!") : std::vector{run})
                    table.row.push_back(cell_of(cell));
            }
            if (table.row.size() > Document::max_columns) end_row();
        } else if (!table.row.empty() && !line.empty()) {
            table.row.back().text.append("\n").append(line);
        }
    }

    void end_row() {
        if (!open_.back().row.empty()) document_.add_row(open_.back().index, open_.back().take_row());
    }

    void read_prose(std::string_view line) {
        // By custom, a page opens with its subject in bold.
        const std::size_t bold = line.starts_with("The '''") ? 4 : 0;
        if (document_.title.empty() && document_.sections.size() == 1 &&
            line.substr(bold).starts_with("'''")) {
            const std::string name = plain_wikitext(line.substr(bold, line.find("'''", bold + 5) - bold));
            if (line.find(":'''") == npos && line.find("''':") == npos) document_.title = name;
        }
        std::string plain =
            plain_wikitext(line.substr(std::min(line.find_first_not_of("*#;:| "), line.size())));
        // A line of an infobox.
        if (const std::size_t equals = plain.find('='); line.starts_with('|') && equals != npos)
            plain = fmt::format("{}: {}", trim(plain.substr(0, equals)), plain.substr(equals + 1));
        document_.add_prose(line_, plain);
    }

    Document document_;
    std::vector<OpenTable> open_;
    int line_ = 0;
};

}  // namespace

Document parse_mediawiki(std::string_view text) {
    return MediaWikiReader().read(text);
}

}  // namespace terrella
