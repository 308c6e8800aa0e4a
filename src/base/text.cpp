#include "base/text.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace terrella {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string as_label(std::string_view name) {
    std::string label(name);
    std::replace(label.begin(), label.end(), '_', ' ');
    if (!label.empty() && label[0] >= 'a' && label[0] <= 'z') {
        label[0] = static_cast<char>(label[0] - 'a' + 'A');
    }
    return label;
}

bool is_listed(std::string_view word, std::string_view list) {
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        if (list.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

std::string one_of(std::span<const std::string_view> choices) {
    std::string list;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (i > 0) list += i + 1 == choices.size() ? " or " : ", ";
        list += choices[i];
    }
    return list;
}

std::optional<std::string_view> likely_meant(std::string_view word,
                                             std::span<const std::string_view> choices) {
    std::optional<std::string_view> best;
    std::size_t best_distance = 2 + word.size() / 4;
    for (const std::string_view choice : choices) {
        const bool is_stem = word.size() > 3 && choice.find(word) != std::string_view::npos;
        const std::size_t distance = is_stem ? 1 : edit_distance(lower(word), lower(choice));
        if (distance < best_distance) {
            best = choice;
            best_distance = distance;
        }
    }
    return best;
}

std::optional<std::size_t> first_bad_utf8(std::string_view text) {
    const auto byte = [&](std::size_t at) {
        return static_cast<unsigned char>(at < text.size() ? text[at] : 0);
    };
    for (std::size_t at = 0; at < text.size();) {
        const int length = std::countl_one(byte(at));
        if (byte(at) == 0 || length == 1 || length > 4) return at;
        unsigned code = byte(at) & (0x7FU >> length);
        std::size_t next = at + 1;
        for (int i = 1; i < length; ++i, ++next) {
            if (std::countl_one(byte(next)) != 1) return at;
            code = code << 6 | (byte(next) & 0x3FU);
        }
        const bool overlong = length > 0 && code < (length == 2 ? 0x80U : length == 3 ? 0x800U : 0x10000U);
        if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return at;
        at = next;
    }
    return std::nullopt;
}

}  // namespace terrella
