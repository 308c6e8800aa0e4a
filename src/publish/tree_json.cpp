#include "publish/tree_json.h"

#include <fmt/chrono.h>

#include <climits>
#include <nlohmann/json.hpp>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"

namespace terrella {
namespace fs = std::filesystem;

Json read_json_object(const Path& path) {
    std::error_code error;
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found) return nullptr;
    require_readable(path);
    if (!fs::is_regular_file(path, error)) throw Error(fmt::format("{}: is not a plain file", path.string()));
    const std::string text = read_unicode(path);
    try {
        if (trim(text).empty()) throw Error("is empty");
        Json json = parse_exactly(text);
        if (!json.is_object()) throw Error("is not a JSON object");
        return json;
    } catch (const Error& cause) {
        throw Error(fmt::format("{}: {}", path.string(), cause.what()));
    }
}

Json read_if_sound(const Path& path) {
    try {
        return read_json_object(path);
    } catch (const Error&) {
        return nullptr;
    }
}

std::string text_at(const Json& object, const std::string& key) {
    const Json& value = member(object, key);
    return value.is_string() ? value.get<std::string>() : "";
}

std::optional<double> number_at(const Json& object, const std::string& key) {
    return number_in(member(object, key));
}

Json sorted(Json value) {
    if (!value.is_structured()) return value;
    for (Json& item : value) item = sorted(std::move(item));
    return value.is_object() ? Json(value.get<std::map<std::string, Json>>()) : value;
}

std::string tree_json_text(const Json& value) {
    const std::string text = json_text(value, INT_MAX);
    const auto is_plain = [](unsigned char letter) { return letter <= '~'; };
    std::string ascii;
    for (auto at = text.begin(); at != text.end();) {
        const auto first = std::find_if_not(at, text.end(), is_plain);
        const auto last = std::find_if(first, text.end(), is_plain);
        const std::string quoted = Json(std::string(first, last)).dump(-1, ' ', true);
        ascii.append(at, first).append(quoted, 1, quoted.size() - 2);
        at = last;
    }
    return std::string(trim(ascii));
}

std::string utc_text(std::time_t time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(time));
}

}  // namespace terrella
