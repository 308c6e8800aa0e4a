// Comparing words as people write them.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"

namespace terrella {

/// With typeset spaces, dashes, signs and raised digits as they would be typed.
std::string as_typed(std::string_view text);

/// As typed and in lower case, with each run of spaces, hyphens and underscores as one space, and without a
/// closing colon or full stop.
std::string plain_words(std::string_view text);

/// Between spaces.
std::vector<std::string> words_in(std::string_view text);

/// Whether any word of `text` is one of the comma-separated `list`.
bool has_listed_word(std::string_view text, std::string_view list);

/// `text` without a closing remark in brackets, and that remark.
std::pair<std::string_view, std::string_view> split_remark(std::string_view text);

}  // namespace terrella
