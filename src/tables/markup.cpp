#include "tables/markup.h"

#include "base/text.h"

namespace terrella {
namespace {

/// No link, note or tag is longer. The bound keeps the search for its end from growing with the text.
constexpr std::size_t longest_mark = 400;

std::string_view label_of_link(std::string_view link) {
    const std::string target = lower(link);
    if (target.starts_with("file:") || target.starts_with("image:") || target.starts_with("category:"))
        return {};
    if (link.ends_with('|')) link.remove_suffix(1);
    return link.substr(link.rfind('|') + 1);
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
    return lines;
}

std::string_view text_for_tag(std::string_view tag) {
    const std::string name = lower(tag.substr(1, tag.find_first_of(" />", 2) - 1));
    if (name == "br" || name == "/br" || name == "/p" || name == "/div" || name == "/li") return "\n";
    return name == "sup" ? "^" : "";
}

std::string without_links_or_notes(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::string_view ahead = text.substr(0, longest_mark);
        const bool is_link = ahead.starts_with("[[");
        const bool is_note = ahead.starts_with("[^") || ahead.starts_with("^[");
        const std::size_t end = is_link   ? ahead.find("]]")
                                : is_note ? ahead.find(']')
                                          : std::string_view::npos;
        if (end == std::string_view::npos) {
            plain += text.front();
            text.remove_prefix(1);
            continue;
        }
        if (is_link) plain += label_of_link(ahead.substr(2, end - 2));
        text.remove_prefix(end + (is_link ? 2 : 1));
    }
    return std::string(trim(plain));
}

}  // namespace terrella
