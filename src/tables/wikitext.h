// MediaWiki's markup within a line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace terrella {

/// At each `mark` that is outside links and templates.
std::vector<std::string_view> split_wikitext(std::string_view text, std::string_view mark);

/// A template that is not known stays as it was written, so that its cell is refused and not misread.
std::string plain_wikitext(std::string_view text);

/// Without comments and references, but with each of its lines where it was.
std::string without_asides(std::string_view text);

}  // namespace terrella
