#pragma once

#include <functional>
#include <string_view>

#include "base/files.h"

namespace terrella {

/// For a file that holds someone's work, and has other writers. `text` is put on disk, and takes the file's
/// place only if `is_unchanged` then agrees; no other thread or process that writes this way can come
/// between. A link is followed, permissions are kept, and a read-only file is an `Error`.
bool write_text_if(const Path& path, std::string_view text, const std::function<bool()>& is_unchanged);

}  // namespace terrella
