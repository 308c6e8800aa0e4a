#include "http/message.h"

#include <fmt/format.h>
#include <strings.h>

#include "base/text.h"

namespace terrella {

std::optional<std::string_view> HttpRequest::header(std::string_view name) const {
    for (const auto& [key, value] : headers) {
        if (key.size() == name.size() && strncasecmp(key.data(), name.data(), name.size()) == 0) return value;
    }
    return {};
}

std::optional<std::string_view> HttpRequest::parameter(std::string_view name) const {
    for (const auto& [key, value] : parameters) {
        if (key == name) return value;
    }
    return {};
}

HttpResponse http_error(int status, std::string_view message) {
    std::string text(message);
    while (const auto offset = first_bad_utf8(text)) text[*offset] = '?';
    std::string json = R"({"error": ")";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += static_cast<unsigned char>(letter) < ' ' ? fmt::format("\\u{:04x}", int{letter})
                                                         : std::string{letter};
    }
    return {status, "application/json", "", {}, json + "\"}\n"};
}

}  // namespace terrella
