#include "base/encoding.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>

#include "base/numbers.h"
#include "base/text.h"

namespace terrella {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> as_utf8(std::string bytes, const char* encoding) {
    std::string utf8(3 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = utf8.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = utf8.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    utf8.resize(utf8.size() - out_left);
    return in_left == 0 ? std::optional(utf8) : std::nullopt;
}

/// Null if its characters are not wide. Without a mark, UTF-16 shows in the zero byte of each ASCII
/// character.
const char* wide_encoding_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
    const std::string_view start = bytes.substr(0, 1024);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < start.size(); ++at) zeros[at % 2] += start[at] == 0 ? 1 : 0;
    if (start.size() < 8 || 6 * (zeros[0] + zeros[1]) < start.size()) return nullptr;
    return zeros[1] > 8 * zeros[0] ? "UTF-16LE" : zeros[0] > 8 * zeros[1] ? "UTF-16BE" : nullptr;
}

/// Western text has a letter beyond ASCII here and there. Other scripts' code pages have whole words of them,
/// and UTF-8 with a few bad bytes still has sound pairs.
bool could_be_western(std::string_view bytes) {
    constexpr std::size_t longest_run = 3;
    std::size_t run = 0;
    unsigned char last = 0;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        run = byte >= 0xA1 ? run + 1 : 0;
        const bool continues_utf8 = (last == 0xC2 || last == 0xC3 || last == 0xE2) && (byte & 0xC0) == 0x80;
        if (run > longest_run || continues_utf8 || (byte < ' ' && std::isspace(byte) == 0)) return false;
        last = byte;
    }
    return true;
}

}  // namespace

std::string read_bytes(const Path& path, std::uintmax_t max_bytes) {
    require_readable(path);
    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    bool is_too_large = !no_size && size > max_bytes;
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (!is_too_large && file.read(block.data(), block.size()).gcount() > 0) {
        bytes.append(block.data(), to_size(file.gcount()));
        is_too_large = bytes.size() > max_bytes;
    }
    if (is_too_large) {
        throw Error(fmt::format("{}: is larger than {}, the most that is read of such a file", path.string(),
                                describe_bytes(max_bytes)));
    }
    if (file.bad()) throw Error(fmt::format("{}: cannot read all of it", path.string()));
    return bytes;
}

std::string read_unicode(const Path& path) {
    return decode_text(read_bytes(path, max_text_bytes), path.string(),
                       [&](const std::string&) { throw Error(path.string() + ": this is not UTF-8 text"); });
}

std::string decode_text(std::string bytes, const std::string& origin, const Warn& warn) {
    const char* const wide = wide_encoding_of(bytes);
    if (auto utf8 = wide != nullptr ? as_utf8(bytes, wide) : std::nullopt) bytes = std::move(*utf8);
    const bool has_mark = bytes.starts_with("\xEF\xBB\xBF");
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    // DOS marked the end of a file.
    if (bytes.ends_with('\x1A')) bytes.pop_back();
    const std::optional<std::size_t> offset = first_bad_utf8(bytes);
    if (!offset) return bytes;

    const std::string place = fmt::format(
        "{}:{}", origin, 1 + std::ranges::count(std::string_view(bytes).substr(0, *offset), '\n'));
    const bool may_guess = wide == nullptr && !has_mark && could_be_western(bytes);
    if (auto utf8 = may_guess ? as_utf8(bytes, "WINDOWS-1252") : std::nullopt) {
        if (warn) warn(place + ": this is not UTF-8, so it is read as Windows-1252; check any accents");
        return std::move(*utf8);
    }
    throw Error(fmt::format("{}: {}; save the file as UTF-8", place,
                            bytes[*offset] == 0 ? "a NUL byte is not text" : "this is not UTF-8 text"));
}

}  // namespace terrella
