#pragma once

#include <string>
#include <string_view>

namespace terrella {

/// `text` with the value of any "password=..." or "//user:password@" replaced by stars.
std::string without_passwords(const std::string& text);

/// Whether `source` is a connection string rather than a path.
bool names_database(std::string_view source);

}  // namespace terrella
