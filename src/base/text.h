#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace terrella {

std::string_view trim(std::string_view text);

/// Lowers ASCII letters and leaves every other byte alone.
std::string lower(std::string_view text);

/// "gas_giant" as "Gas giant".
std::string as_label(std::string_view name);

/// Whether `word` is one of the comma-separated `list`.
bool is_listed(std::string_view word, std::string_view list);

/// "a, b or c".
std::string one_of(std::span<const std::string_view> choices);

/// The choice that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices);

/// The offset of the first byte that is not valid UTF-8.
std::optional<std::size_t> first_bad_utf8(std::string_view text);

}  // namespace terrella
