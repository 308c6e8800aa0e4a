#include "base/url.h"

#include <fmt/format.h>

namespace terrella {

std::string url_encoded(std::string_view text, std::string_view kept) {
    constexpr std::string_view unreserved =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    std::string encoded;
    for (const char letter : text) {
        const bool is_plain =
            unreserved.find(letter) != std::string_view::npos || kept.find(letter) != std::string_view::npos;
        encoded +=
            is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return encoded;
}

}  // namespace terrella
