#include "http/syntax.h"

#include <charconv>
#include <cstdint>

#include "base/text.h"

namespace terrella {

std::optional<std::string> percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        auto byte = static_cast<std::uint8_t>(text[at]);
        if (byte == '%') {
            const std::string_view digits = text.substr(at + 1, 2);
            if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2) return {};
            at += 2;
        }
        if (byte == 0) return {};
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

std::optional<std::vector<std::string>> split_path(std::string_view path) {
    if (!path.starts_with('/')) return {};
    std::vector<std::string> segments;
    while (!path.empty()) {
        path.remove_prefix(1);
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(step.size());
        if (step.empty()) continue;
        // Decoded after it is cut, so that an escaped slash cannot make a step.
        std::optional<std::string> name = percent_decoded(step);
        if (!name || name == "." || name == ".." || name->find('/') != std::string::npos) return {};
        segments.push_back(std::move(*name));
    }
    return segments;
}

bool lists_etag(std::string_view list, std::string_view etag) {
    return trim(list) == "*" || list.find('"' + std::string(etag) + '"') != std::string_view::npos;
}

}  // namespace terrella
