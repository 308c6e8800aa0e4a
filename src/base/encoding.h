#pragma once

#include <cstdint>
#include <string>

#include "base/error.h"
#include "base/files.h"

namespace terrella {

inline constexpr std::uintmax_t max_text_bytes = 256 << 20;

/// Throws if it has more than `max_bytes`, even if it is a pipe that never ends.
std::string read_bytes(const Path& path, std::uintmax_t max_bytes);

/// As `read_text`, for a file that a program wrote: bytes that are not UTF-8 are damage, and not
/// Windows-1252.
std::string read_unicode(const Path& path);

/// From UTF-8, UTF-16, UTF-32 or Windows-1252, to UTF-8 without a byte-order mark. The last is a guess, which
/// `warn` hears of if it is not empty. Throws an `Error` that starts with `origin` for anything else.
std::string decode_text(std::string bytes, const std::string& origin, const Warn& warn = {});

}  // namespace terrella
