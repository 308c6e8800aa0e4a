#pragma once

#include <cstdint>
#include <filesystem>

#include <string>
#include <string_view>

namespace terrella {

using Path = std::filesystem::path;

/// Throws unless `path` is a file that can be read.
void require_readable(const Path& path);

/// The file as UTF-8, without any byte-order mark. Throws unless it is UTF-8, or UTF-16 with a mark.
std::string read_text(const Path& path);

void make_folder(const Path& folder);

/// Throws if the disk that will hold `path` has fewer than `bytes` free.
void require_free_space(const Path& path, std::uintmax_t bytes);

/// In lower case, with its dot.
std::string extension_of(const Path& path);

/// `name` with whatever would lead out of a folder, or that Windows refuses, replaced.
std::string safe_file_name(std::string_view name);

/// "12 MiB".
std::string describe_bytes(std::uintmax_t bytes);

}  // namespace terrella
