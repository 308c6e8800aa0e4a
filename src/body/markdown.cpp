#include "body/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>
#include <mutex>
#include <sstream>

#include "base/text.h"

namespace terrella {
namespace {

template <class Visit>
void for_each_node(cmark_node* root, const Visit& visit) {
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root), cmark_iter_free);
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
         event = cmark_iter_next(walk.get())) {
        if (event == CMARK_EVENT_ENTER) visit(cmark_iter_get_node(walk.get()));
    }
}

/// Wikis write links as [[Name]] or [[page|Name]], which cmark leaves as text.
std::string without_wiki_links(std::string text) {
    for (std::size_t close = text.find("]]"); close != std::string::npos; close = text.find("]]")) {
        const std::size_t open = text.rfind("[[", close);
        if (open == std::string::npos) break;
        const std::size_t label = text.find_last_of("|[", close) + 1;
        text.erase(close, 2).erase(open, label - open);
    }
    return text;
}

std::string text_of(cmark_node* root) {
    std::string text;
    for_each_node(root, [&](cmark_node* node) {
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) text += cmark_node_get_literal(node);
        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) text += '\n';
        // A space keeps "10<sup>3</sup>" from being read as 103.
        if (type == CMARK_NODE_HTML_INLINE && !text.ends_with(' ')) text += ' ';
    });
    return std::string(trim(without_wiki_links(text)));
}

Table table_of(cmark_node* node) {
    Table table;
    for (cmark_node* row = cmark_node_first_child(node); row != nullptr; row = cmark_node_next(row)) {
        table.push_back({cmark_node_get_start_line(row), {}});
        for (cmark_node* cell = cmark_node_first_child(row); cell != nullptr; cell = cmark_node_next(cell)) {
            table.back().cells.push_back(text_of(cell));
        }
        table.back().cells.resize(table.front().cells.size());
    }
    // Straight after a paragraph, cmark puts the header on the paragraph's first line.
    if (table.size() > 1) table[0].line = table[1].line - 2;
    return table;
}

void read_prose(cmark_node* node, MarkdownPage& page) {
    std::istringstream lines(text_of(node));
    int number = cmark_node_get_start_line(node);
    // A paragraph that runs into a table has no line of its own; the table is given it.
    if (number == 0) number = cmark_node_get_start_line(cmark_node_next(node));
    bool follows_row = false;
    for (std::string line; std::getline(lines, line); ++number) {
        const bool is_row = line.starts_with('|') && line.ends_with('|') && line.size() > 1;
        if (is_row && !follows_row) page.stray_row_lines.push_back(number);
        follows_row = is_row;
        const std::size_t colon = line.find(':');
        if (colon != std::string::npos) {
            page.properties.push_back({number, {line.substr(0, colon), line.substr(colon + 1)}});
        }
    }
}

}  // namespace

MarkdownPage parse_markdown(std::string_view text) {
    static std::once_flag registered;
    std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
        cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser.get(), text.data(), text.size());
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(cmark_parser_finish(parser.get()),
                                                                       cmark_node_free);
    MarkdownPage page;
    for_each_node(root.get(), [&](cmark_node* node) {
        const std::string_view type = cmark_node_get_type_string(node);
        if (type == "table") page.tables.push_back(table_of(node));
        // Front matter parses as a heading underlined by its closing dashes.
        if (type == "paragraph" || type == "heading") read_prose(node, page);
        if (cmark_node_get_heading_level(node) == 1 && page.title.empty()) page.title = text_of(node);
    });
    return page;
}

}  // namespace terrella
