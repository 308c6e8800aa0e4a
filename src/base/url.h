#pragma once

#include <string>
#include <string_view>

namespace terrella {

/// Percent-encodes all but letters, digits, "-._~" and those in `kept`.
std::string url_encoded(std::string_view text, std::string_view kept = "");

}  // namespace terrella
