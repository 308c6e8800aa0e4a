#include "body/words.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace terrella {
namespace {

struct Sign {
    std::string_view typeset, typed;
};

constexpr auto signs = std::to_array<Sign>({
    {"\u00A0", " "}, {"\u2007", " "}, {"\u2009", " "}, {"\u200A", " "}, {"\u202F", " "}, {"\u3000", " "},
    {"\u200B", ""},  {"\u200E", ""},  {"\uFEFF", ""},  {"\u00AD", ""},  {"−", "-"},      {"–", "-"},
    {"—", "-"},      {"‑", "-"},      {"‐", "-"},      {"≈", "~"},      {"∼", "~"},      {"≃", "~"},
    {"≥", ">"},      {"≳", ">"},      {"≤", "<"},      {"≲", "<"},      {"×", "x"},      {"·", " "},
    {"⋅", " "},      {"’", "'"},      {"º", "°"},      {"˚", "°"},      {"🜨", "⊕"},      {"♁", "⊕"},
    {"⨁", "⊕"},      {"⊙", "☉"},      {"±", "+/-"},    {"₀", "0"},      {"₂", "2"},      {"₃", "3"},
    {"₄", "4"},      {"⁰", "^0"},     {"¹", "^1"},     {"²", "^2"},     {"³", "^3"},     {"⁴", "^4"},
    {"⁵", "^5"},     {"⁶", "^6"},     {"⁷", "^7"},     {"⁸", "^8"},     {"⁹", "^9"},     {"⁻", "^-"},
});

/// East Asian keyboards type a full-width copy of ASCII, from U+FF01 to U+FF5E. 0 for any other character.
char narrow_form_of(std::string_view text) {
    if (text.size() < 3 || text[0] != '\xEF') return 0;
    const int code = (text[1] & 0x3F) << 6 | (text[2] & 0x3F);
    return code >= 0xF01 && code <= 0xF5E ? static_cast<char>(code - 0xF01 + '!') : '\0';
}

}  // namespace

std::string as_typed(std::string_view text) {
    std::string typed;
    for (bool is_raised = false; !text.empty();) {
        if (const char narrow = narrow_form_of(text); narrow != 0) {
            typed += narrow;
            text.remove_prefix(3);
            continue;
        }
        const auto* sign =
            static_cast<unsigned char>(text[0]) < 0x80
                ? signs.end()
                : std::ranges::find_if(signs, [&](Sign known) { return text.starts_with(known.typeset); });
        const Sign found = sign == signs.end() ? Sign{text.substr(0, 1), text.substr(0, 1)} : *sign;
        const bool was_raised = std::exchange(is_raised, sign != signs.end() && found.typed.starts_with('^'));
        typed += found.typed.substr(was_raised && is_raised ? 1 : 0);
        text.remove_prefix(found.typeset.size());
    }
    return typed;
}

std::string plain_words(std::string_view text) {
    std::string words;
    for (const char letter : lower(as_typed(text))) {
        const bool is_gap =
            letter == ' ' || letter == '-' || letter == '_' || letter == '\t' || letter == '\n';
        if (!is_gap) words += letter;
        if (is_gap && !words.ends_with(' ')) words += ' ';
    }
    if (words.ends_with(' ')) words.pop_back();
    if (words.ends_with(':') || words.ends_with('.')) words.pop_back();
    return std::string(trim(words));
}

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
        words.emplace_back(text.substr(0, text.find_first_of(" \t\r\n")));
    return words;
}

bool has_listed_word(std::string_view text, std::string_view list) {
    std::string words = plain_words(text);
    std::ranges::replace_if(
        words, [](char letter) { return std::string_view(",;:.()[]/").find(letter) != std::string::npos; },
        ' ');
    return std::ranges::any_of(words_in(words),
                               [&](const std::string& word) { return is_listed(word, list); });
}

std::pair<std::string_view, std::string_view> split_remark(std::string_view text) {
    text = trim(text);
    const std::size_t open = text.rfind(text.ends_with(']') ? '[' : '(');
    const bool has_remark =
        (text.ends_with(')') || text.ends_with(']')) && open != std::string_view::npos && open > 0;
    if (!has_remark) return {text, {}};
    return {trim(text.substr(0, open)), trim(text.substr(open + 1, text.size() - open - 2))};
}

}  // namespace terrella
