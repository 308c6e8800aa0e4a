#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/files.h"

namespace terrella {

/// 32 hexadecimal digits that stand for any text.
std::string digest_of(std::string_view text);

/// Of its contents or, if it is too large to read often, of its size and date.
std::string digest_of_file(const Path& path);

/// Empty if one of them cannot be read.
std::string digest_of_files(std::span<const Path> paths);

/// Of the running program, since another build of it may work another way.
const std::string& digest_of_program();

}  // namespace terrella
