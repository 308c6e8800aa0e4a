#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/files.h"

namespace terrella {

/// 32 hexadecimal digits that stand for any text.
std::string digest_of(std::string_view text);

/// Of the contents of datasets, side files and all. A file too large to read often goes by its size and date.
std::string digest_of_datasets(std::span<const Path> paths);

/// Of the running program, since another build of it may work another way.
const std::string& digest_of_program();

}  // namespace terrella
