#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "base/numbers.h"
#include "base/text.h"
#include "tables/document.h"
#include "tables/markup.h"

// Its header includes a config.h that some releases do not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace terrella {
namespace {

using Walk = std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)>;

std::string_view type_of(cmark_node* node) {
    return cmark_node_get_type_string(node);
}

/// `visit` returns whether to go into the node.
template <class Visit>
void for_each_node(cmark_node* root, const Visit& visit) {
    const Walk walk(cmark_iter_new(root), cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
         event = cmark_iter_next(walk.get())) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        if (event == CMARK_EVENT_ENTER && !visit(node)) cmark_iter_reset(walk.get(), node, CMARK_EVENT_EXIT);
    }
}

std::string text_of(cmark_node* root) {
    std::string text;
    for_each_node(root, [&](cmark_node* node) {
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) text += cmark_node_get_literal(node);
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) text += '\n';
        if (type == CMARK_NODE_HTML_INLINE) text += text_for_tag(cmark_node_get_literal(node));
        return type != CMARK_NODE_IMAGE && type_of(node) != "strikethrough";
    });
    return without_links_or_notes(text);
}

/// Between bars that are not escaped, of which the outer two may be left out.
std::vector<std::string> cells_of(std::string_view line) {
    line = trim(line.substr(std::min(line.find_first_not_of("> \t"), line.size())));
    if (line.starts_with('|')) line.remove_prefix(1);
    std::vector<std::string> cells(1);
    for (std::size_t at = 0; at < line.size() && cells.size() <= Document::max_columns; ++at) {
        const bool is_bar = line[at] == '|' && (at == 0 || line[at - 1] != '\\');
        is_bar ? void(cells.emplace_back()) : cells.back().push_back(line[at]);
    }
    for (std::string& cell : cells) cell = std::string(trim(cell));
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

std::string_view unquoted(std::string_view value) {
    value = trim(value);
    const std::size_t end = value.starts_with('"') || value.starts_with('\'') ? value.rfind(value[0]) : 0;
    return end > 0 ? value.substr(1, end - 1) : trim(value.substr(0, value.find(" #")));
}

class MarkdownReader {
public:
    explicit MarkdownReader(std::string_view text) : lines_(lines_of(text)) {}

    Document read() && {
        static std::once_flag registered;
        std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
        const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
            cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
        for (const char* extension : {"table", "strikethrough"})
            cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
        const std::string text = prepared_text(read_front_matter());
        cmark_parser_feed(parser.get(), text.data(), text.size());
        const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(cmark_parser_finish(parser.get()),
                                                                           cmark_node_free);
        lines_ = lines_of(text);
        for_each_node(root.get(), [&](cmark_node* node) {
            const std::string_view type = type_of(node);
            if (type == "table") read_table(node);
            if (type == "heading") read_heading(node, cmark_node_get_heading_level(node));
            if (type == "paragraph") read_paragraph(node);
            return type != "table" && type != "heading" && type != "paragraph";
        });
        if (document_.title.empty()) document_.title = matter_title_;
        return std::move(document_);
    }

private:
    /// YAML or TOML, as far as keys with plain values. Returns how many lines it has.
    std::size_t read_front_matter() {
        const std::string_view fence = lines_.empty() ? "" : trim(lines_[0]);
        if (fence != "---" && fence != "+++") return 0;
        const auto end = std::find_if(lines_.begin() + 1, lines_.end(), [&](std::string_view line) {
            return trim(line) == fence || trim(line) == "..." || line.starts_with('|');
        });
        if (end == lines_.end() || end->starts_with('|')) return 0;
        std::string_view group;
        for (auto at = lines_.begin() + 1; at != end; ++at) {
            const std::size_t mark = at->find(fence == "---" ? ':' : '=');
            if (mark == std::string_view::npos) continue;
            const std::string_view key = unquoted(at->substr(0, mark));
            const std::string value = without_links_or_notes(unquoted(at->substr(mark + 1)));
            const bool is_nested = at->starts_with(' ') || at->starts_with('\t');
            if (!is_nested) group = key;
            if (!is_nested && key == "title") matter_title_ = value;
            if (value.empty()) continue;
            document_.add_prose(to_int(at - lines_.begin()) + 1,
                                fmt::format("{} {}: {}", is_nested ? group : "", key, value));
        }
        return to_size(end - lines_.begin()) + 1;
    }

    /// Keeps each line where it was, and escapes the bar in [[page|Name]], which would part a cell.
    [[nodiscard]] std::string prepared_text(std::size_t blanked_lines) const {
        std::string text(blanked_lines, '\n');
        // cmark pads every row to the header's width, so the limits cannot wait until it is done.
        std::size_t widest = 0;
        std::size_t padded_cells = 0;
        for (std::size_t index = blanked_lines; index < lines_.size(); ++index) {
            const std::string_view line = lines_[index];
            widest = trim(line).empty() ? 0 : std::max(widest, to_size(std::ranges::count(line, '|')));
            if (widest > Document::max_columns + 1)
                throw Error(fmt::format("line {} has over {} columns", index + 1, Document::max_columns));
            padded_cells += widest;
            if (padded_cells > Document::max_cells)
                throw Error(fmt::format("has over {} cells; split it", Document::max_cells));
            const std::size_t last_link_end = line.rfind("]]") + 1;
            bool is_in_link = false;
            for (std::size_t at = 0; at < line.size(); ++at) {
                const std::string_view pair = line.substr(at, 2);
                if (pair == "[[" || pair == "]]") is_in_link = pair == "[[" && at < last_link_end;
                if (is_in_link && line[at] == '|' && line[at - 1] != '\\') text += '\\';
                text += line[at];
            }
            text += '\n';
        }
        return text;
    }

    void read_heading(cmark_node* node, int level) {
        const std::string title = text_of(node);
        document_.open_section(title, level);
        if (level == 1 && document_.title.empty()) document_.title = document_.sections.back().title;
        document_.add_prose(cmark_node_get_start_line(node), title);
    }

    void read_table(cmark_node* node) {
        const std::size_t table = document_.open_table(TableForm::ruled);
        for (cmark_node* row = cmark_node_first_child(node); row != nullptr; row = cmark_node_next(row)) {
            TableRow read{cmark_node_get_start_line(row), {}};
            for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr;
                 cell = cmark_node_next(cell))
                read.cells.push_back(text_of(cell));
            if (row == cmark_node_first_child(node)) {
                // Straight after a paragraph, cmark puts the header on the paragraph's first line.
                if (cmark_node* next = cmark_node_next(row)) read.line = cmark_node_get_start_line(next) - 2;
            } else if (read.line > 0 && to_size(read.line) <= lines_.size()) {
                // cmark drops the cells beyond the header's, which are the sign of a stray bar.
                const std::vector<std::string> written = cells_of(lines_[to_size(read.line - 1)]);
                while (read.cells.size() < written.size()) read.cells.push_back(written[read.cells.size()]);
            }
            document_.add_row(table, std::move(read));
        }
    }

    void read_paragraph(cmark_node* node) {
        cmark_node* first = cmark_node_first_child(node);
        const std::string text = text_of(node);
        if (first == cmark_node_last_child(node) && cmark_node_get_type(first) == CMARK_NODE_STRONG &&
            text.find(": ") == std::string::npos)
            return read_heading(node, Section::bold_level);

        int number = cmark_node_get_start_line(node);
        // A paragraph that runs into a table has no line of its own; the table is given it.
        if (number == 0) number = cmark_node_get_start_line(cmark_node_next(node));
        bool follows_row = false;
        for (const std::string_view line : lines_of(text)) {
            const bool is_row = line.starts_with('|') && line.rfind('|') > 0;
            if (is_row && !follows_row) document_.open_table(TableForm::loose);
            const bool is_rule = line.find_first_not_of("|-: ") == std::string_view::npos;
            if (is_row && !is_rule) document_.add_row(document_.tables.size() - 1, {number, cells_of(line)});
            if (!is_row) document_.add_prose(number, line);
            follows_row = is_row;
            ++number;
        }
    }

    std::vector<std::string_view> lines_;
    std::string matter_title_;
    Document document_;
};

}  // namespace

Document parse_markdown(std::string_view text) {
    return MarkdownReader(text).read();
}

}  // namespace terrella
