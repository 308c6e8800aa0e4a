#include "tables/wikitext.h"

#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/text.h"
#include "tables/markup.h"

namespace terrella {
namespace {

constexpr std::size_t npos = std::string_view::npos;
/// Bounds the search for the end of a template, link or tag, and with that their depth.
constexpr std::size_t longest_mark = 1000;

struct Template {
    std::string_view name;
    /// A digit after a dollar stands for that argument.
    std::string_view text;
};

constexpr std::array<Template, 34> templates{{
    {"nowrap", "$1"},
    {"nobr", "$1"},
    {"small", "$1"},
    {"abbr", "$1"},
    {"tooltip", "$1"},
    {"nts", "$1"},
    {"formatnum", "$1"},
    {"sort", "$2"},
    {"lang", "$2"},
    {"color", "$2"},
    {"e", "e$1"},
    {"sup", "^$1"},
    {"sub", "$1"},
    {"br", "\n"},
    {"nbsp", " "},
    {"ndash", "–"},
    {"mdash", "—"},
    {"n/a", "n/a"},
    {"unknown", "unknown"},
    {"yes", "yes"},
    {"no", "no"},
    {"circa", "~$1"},
    {"efn", ""},
    {"cn", ""},
    {"sfn", ""},
    {"citation needed", ""},
    {"anchor", ""},
    {"earth radius", "$1 R⊕"},
    {"earth mass", "$1 M⊕"},
    {"jupiter radius", "$1 RJ"},
    {"jupiter mass", "$1 MJ"},
    {"solar mass", "$1 M☉"},
    {"solar radius", "$1 R☉"},
    {"solar luminosity", "$1 L☉"},
}};

struct Call {
    explicit Call(std::string_view inside) {
        for (const std::string_view part : split_wikitext(inside, "|")) {
            const std::size_t equals = part.find('=');
            const std::string key = equals == npos ? "" : lower(trim(part.substr(0, equals)));
            if (key == "u" || key == "ul") unit = plain_wikitext(part.substr(equals + 1));
            if (key == "e") exponent = fmt::format("e{}", trim(part.substr(equals + 1)));
            if (equals == npos) arguments.push_back(plain_wikitext(part));
        }
        arguments.resize(std::max<std::size_t>(arguments.size(), 5));
        const std::size_t colon = arguments[0].find(':');
        if (colon != npos) arguments[1] = arguments[0].substr(colon + 1);
        arguments[0] = lower(arguments[0].substr(0, colon));
    }

    /// The first is the template's name.
    std::vector<std::string> arguments;
    std::string unit, exponent;
};

std::string expansion_of(std::string_view inside) {
    const Call call(inside);
    const std::vector<std::string>& given = call.arguments;
    if (given[0] == "val") return fmt::format("{}{} {}", given[1], call.exponent, call.unit);
    if (given[0] == "convert" || given[0] == "cvt") {
        const bool is_range = given[2] == "-" || given[2] == "–" || given[2] == "to";
        return is_range ? fmt::format("{} to {} {}", given[1], given[3], given[4])
                        : given[1] + ' ' + given[2];
    }
    const auto* known = std::ranges::find(templates, given[0], &Template::name);
    if (known == templates.end()) return fmt::format("{{{{{}}}}}", inside);
    std::string text(known->text);
    const std::size_t dollar = text.find('$');
    return dollar == npos ? text : text.replace(dollar, 2, given[text[dollar + 1] == '1' ? 1 : 2]);
}

/// Where the braces that open `text` close.
std::size_t template_end(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (pair == "}}" && --depth == 0) return at;
        if (pair == "{{") ++depth;
        if (pair == "{{" || pair == "}}") ++at;
    }
    return npos;
}

/// Markdown has HTML's entities, and its parser has the table of them.
std::string decoded_entity(std::string_view entity) {
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
        cmark_parse_document(entity.data(), entity.size(), CMARK_OPT_DEFAULT), cmark_node_free);
    const char* text = cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(root.get())));
    return text == nullptr ? std::string(entity) : text;
}

/// Appends what the markup that opens `ahead` stands for, and returns its length; or returns 0.
std::size_t take_markup(std::string_view ahead, std::string& plain) {
    if (ahead.starts_with("''")) return std::min(ahead.find_first_not_of('\''), ahead.size());
    if (const std::size_t end = ahead.starts_with("{{") ? template_end(ahead) : npos; end != npos) {
        plain += expansion_of(ahead.substr(2, end - 2));
        return end + 2;
    }
    if (const std::size_t end = ahead.starts_with("[http") ? ahead.find(']') : npos; end != npos) {
        plain += ahead.substr(0, end).substr(std::min(ahead.find(' ') + 1, end));
        return end + 1;
    }
    const bool is_tag = ahead.size() > 2 && ahead[0] == '<' &&
                        (ahead[1] == '/' || std::isalpha(static_cast<unsigned char>(ahead[1])) != 0);
    if (const std::size_t end = is_tag ? ahead.find('>') : npos; end != npos) {
        plain += text_for_tag(ahead.substr(0, end + 1));
        return end + 1;
    }
    if (!ahead.starts_with('&')) return 0;
    const std::size_t end = ahead.substr(0, 12).find_first_of("; *_[<`\\");
    if (end == npos || ahead[end] != ';') return 0;
    plain += decoded_entity(ahead.substr(0, end + 1));
    return end + 1;
}

}  // namespace

std::vector<std::string_view> split_wikitext(std::string_view text, std::string_view mark) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        const int step = pair == "[[" || pair == "{{"                  ? 1
                         : depth > 0 && (pair == "]]" || pair == "}}") ? -1
                                                                       : 0;
        depth += step;
        if (step != 0) ++at;
        if (step != 0 || depth > 0 || !text.substr(at).starts_with(mark)) continue;
        parts.push_back(text.substr(start, at - start));
        start = at + mark.size();
        at = start - 1;
    }
    parts.push_back(text.substr(start));
    return parts;
}

std::string plain_wikitext(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::size_t length = take_markup(text.substr(0, longest_mark), plain);
        if (length == 0) plain += text.front();
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return without_links_or_notes(plain);
}

std::string without_asides(std::string_view text) {
    std::string kept;
    std::size_t owed_lines = 0;
    // Once a closing mark is found to be missing, it is not searched for again.
    bool has_reference_end = true;
    while (!text.empty()) {
        std::size_t length = 0;
        if (text.starts_with("<!--")) length = std::min(text.find("-->"), text.size() - 3) + 3;
        if (has_reference_end && (text.starts_with("<ref>") || text.starts_with("<ref "))) {
            const std::size_t tag_end = text.find('>');
            const bool is_empty = tag_end != npos && text[tag_end - 1] == '/';
            const std::size_t end = is_empty ? tag_end : text.find("</ref>");
            has_reference_end = end != npos;
            if (has_reference_end) length = text.find('>', end) + 1;
        }
        owed_lines += static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n'));
        if (length == 0) kept += text.front();
        if (length == 0 && text.front() == '\n') kept.append(std::exchange(owed_lines, 0), '\n');
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return kept;
}

}  // namespace terrella
