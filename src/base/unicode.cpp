#include "base/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace {

/// ASCII, and text that is not UTF-8, are returned as they came.
std::string mapped(std::string text, int options) {
    if (std::ranges::none_of(text, [](char letter) { return (letter & 0x80) != 0; })) return text;
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, decltype(&std::free)> owner(bytes, std::free);
    return length < 0 ? text : std::string(reinterpret_cast<const char*>(bytes), to_size(length));
}

}  // namespace

std::string composed(std::string text) {
    return mapped(std::move(text), 0);
}

std::string case_folded(const std::string& text) {
    return mapped(lower(text), UTF8PROC_CASEFOLD);
}

}  // namespace terrella
