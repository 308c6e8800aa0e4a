// What the wikis' languages share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace terrella {

/// They may end in LF, CR or both.
std::vector<std::string_view> lines_of(std::string_view text);

/// What an HTML tag, with its angle brackets, leaves in plain text.
std::string_view text_for_tag(std::string_view tag);

/// With [[page|Name]] as its name, without the marks of footnotes, and trimmed.
std::string without_links_or_notes(std::string_view text);

}  // namespace terrella
