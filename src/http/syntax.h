// The parts of a request's text that the library leaves to us.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace terrella {

/// Nothing if an escape is malformed, or gives a NUL.
std::optional<std::string> percent_decoded(std::string_view text);

/// As `HttpRequest::segments`, or nothing if the path cannot be so. A doubled slash counts as one.
std::optional<std::vector<std::string>> split_path(std::string_view path);

/// Whether the value of If-None-Match covers `etag`, which is unquoted.
bool lists_etag(std::string_view list, std::string_view etag);

}  // namespace terrella
