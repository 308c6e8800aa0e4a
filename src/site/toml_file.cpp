#include "site/toml_file.h"

#include <fmt/format.h>

#include "base/error.h"

namespace terrella {
namespace {

/// TOML forbids the no-break spaces that come with text copied from a web page, and old Macs' line ends.
std::string with_plain_spacing(std::string_view text) {
    constexpr std::string_view no_break_space = "\u00a0";
    std::string plain;
    while (!text.empty()) {
        const bool is_space = text.starts_with(no_break_space);
        plain += is_space ? ' ' : text[0] == '\r' && !text.starts_with("\r\n") ? '\n' : text[0];
        text.remove_prefix(is_space ? no_break_space.size() : 1);
    }
    return plain;
}

}  // namespace

toml::table read_toml(const Path& path) {
    const std::string text = read_text(path);
    try {
        try {
            return toml::parse(text);
        } catch (const toml::parse_error&) {
            // Not tried first, since a name in quotes may mean its no-break space.
            return toml::parse(with_plain_spacing(text));
        }
    } catch (const toml::parse_error& error) {
        throw Error(fmt::format("{}:{}: {}", path.string(), error.source().begin.line, error.description()));
    }
}

}  // namespace terrella
