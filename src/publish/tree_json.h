// The JSON files of a tree, which other programs read and write too. Null stands for whatever is absent.
#pragma once

#include <ctime>

#include "base/files.h"
#include "json/exact_json.h"

namespace terrella {

/// Null if there is no such file. Throws, and says what is wrong, unless it holds a JSON object.
Json read_json_object(const Path& path);

/// Null unless it holds one.
Json read_if_sound(const Path& path);

/// Empty if the key is absent or holds something else.
std::string text_at(const Json& object, const std::string& key);
std::optional<double> number_at(const Json& object, const std::string& key);

/// With the keys in order at every depth.
Json sorted(Json value);

/// As Python's `json.dumps(value, indent=2)`.
std::string tree_json_text(const Json& value);

/// "2031-01-31T23:59:59Z".
std::string utc_text(std::time_t time);

}  // namespace terrella
