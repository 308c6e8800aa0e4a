#include "body/quantity.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace terrella {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_quantity = 200;
constexpr std::string_view digits = "0123456789";

bool starts_with_digit(std::string_view text) {
    return !text.empty() && digits.find(text[0]) != npos;
}

/// Removes the first of `starts` that `text` has, and the spaces round it.
bool take(std::string_view& text, std::initializer_list<std::string_view> starts) {
    const auto* found =
        std::ranges::find_if(starts, [&](std::string_view start) { return trim(text).starts_with(start); });
    if (found != starts.end()) text = trim(trim(text).substr(found->size()));
    return found != starts.end();
}

/// The digits that open `text`, with the marks between them.
std::string_view figures_of(std::string_view text) {
    std::size_t end = 0;
    for (; end < text.size(); ++end) {
        const std::string_view after = text.substr(end + 1);
        const bool is_mark = (text[end] == '.' || (text[end] == ',' && end > 0)) && starts_with_digit(after);
        const bool is_gap = (text[end] == ' ' || text[end] == '\'') && end > 0 &&
                            std::min(after.find_first_not_of(digits), after.size()) == 3;
        if (!starts_with_digit(text.substr(end)) && !is_mark && !is_gap) break;
    }
    return text.substr(0, end);
}

DecimalMark mark_shown_by(std::string_view figures) {
    const std::size_t last = figures.find_last_of(".,");
    if (last == npos) return DecimalMark::unknown;
    const bool repeats = figures.find(figures[last]) < last;
    const bool could_group = figures.size() == last + 4 && last >= 1 && last <= 3 && figures[0] != '0';
    if (could_group && !repeats) return DecimalMark::unknown;
    return (figures[last] == '.') != repeats ? DecimalMark::point : DecimalMark::comma;
}

/// With a decimal point and no other mark, or empty if the digits are not grouped in threes.
std::string plain_figures(std::string_view figures, DecimalMark usual) {
    const DecimalMark shown = mark_shown_by(figures);
    const char mark = (shown == DecimalMark::unknown ? usual : shown) == DecimalMark::comma ? ',' : '.';
    const std::string_view whole = figures.substr(0, figures.find(mark));
    const std::size_t first_gap = whole.find_first_not_of(digits);
    if (first_gap != npos &&
        (first_gap == 0 || first_gap > 3 || whole[0] == '0' || (whole.size() - first_gap) % 4 != 0))
        return {};
    std::string plain;
    for (std::size_t at = 0; at < figures.size(); ++at) {
        const bool is_gap =
            at < whole.size() ? at >= first_gap && (at - first_gap) % 4 == 0 : figures[at] == ' ';
        if (at != whole.size() && is_gap == starts_with_digit(figures.substr(at))) return {};
        if (!is_gap) plain += at == whole.size() ? '.' : figures[at];
    }
    return plain;
}

/// Takes "e-3", "x10^24" or "^24" after a bare 10, and adds it to `plain` as C would have it.
void take_exponent(std::string_view& text, std::string& plain) {
    std::string_view rest = text;
    const bool is_power = plain == "10" && take(rest, {"^"});
    if (!is_power && !(rest.starts_with('e') && take(rest, {"e"})) &&
        !take(rest, {"x10^", "x 10^", "*10^", "* 10^", "10^"}))
        return;
    const std::size_t sign = rest.starts_with('-') || rest.starts_with('+') ? 1 : 0;
    if (!starts_with_digit(rest.substr(sign))) return;
    const std::string_view exponent = rest.substr(0, rest.find_first_not_of(digits, sign));
    plain = (is_power ? "1" : plain) + 'e' + std::string(exponent);
    text = rest.substr(exponent.size());
}

std::optional<double> take_number(std::string_view& text, DecimalMark mark) {
    const double sign = take(text, {"-"}) ? -1 : 1;
    if (sign > 0) take(text, {"+"});
    const std::string_view figures = figures_of(text);
    std::string plain = plain_figures(figures, mark);
    if (plain.empty()) return {};
    text.remove_prefix(figures.size());
    if (text.starts_with(". ")) text.remove_prefix(1);
    take_exponent(text, plain);
    double number = 0;
    if (std::from_chars(plain.data(), plain.data() + plain.size(), number).ec != std::errc()) return {};
    return sign * number;
}

/// A number as it was written, without its uncertainty.
struct Term {
    double number = 0;
    std::string_view unit;
};

std::optional<Term> term_of(std::string_view text, DecimalMark mark) {
    while (take(text, {"~",       ">=",     "<=",     ">",       "<",     "about",    "approximately",
                       "approx.", "approx", "around", "roughly", "circa", "ca.",      "c.",
                       "est.",    "nearly", "almost", "over",    "under", "at least", "up to"})) {
    }
    const std::optional<double> number = take_number(text, mark);
    if (!number) return {};
    Term term{*number, trim(text.substr(0, text.find('+')))};
    text.remove_prefix(std::min(text.find('+'), text.size()));
    // "5+" is a lower bound.
    if (text.empty() || text == "+") return term;
    const bool is_even = take(text, {"+/-", "+-"});
    const std::optional<double> above = take_number(text, mark);
    if (!is_even) take(text, {"/"});
    if (!above || (!is_even && !(trim(text).starts_with('-') && take_number(text, mark)))) return {};
    // An exponent after the uncertainty might be the number's too.
    if (std::abs(*above) > 1e6 * std::abs(term.number) && term.number != 0) return {};
    if (term.unit.empty()) term.unit = trim(text);
    return term.unit == trim(text) || trim(text).empty() || trim(text) == "%" ? std::optional(term)
                                                                              : std::nullopt;
}

struct Reader {
    Measure measure;
    Notation notation;

    /// `remark` may be the unit, but otherwise must not change what the number means.
    [[nodiscard]] std::optional<double> with_remark(std::string_view text, std::string_view remark) const {
        if (has_listed_word(remark, "or,diameter,not")) return {};
        Reader reader = *this;
        if (parse_unit(remark, measure)) reader.notation.unit = remark;
        const bool is_bare = text.find_first_not_of("0123456789.,~- ") == npos;
        // One letter is more likely the mark of a footnote.
        if (is_bare && remark.size() > 1 && reader.notation.unit != remark && is_some_unit(remark)) return {};
        return reader.any(text);
    }

    [[nodiscard]] std::optional<double> any(std::string_view text) const {
        while (text.size() > 1 && std::string_view("*?.").find(text.back()) != npos) text.remove_suffix(1);
        if (const auto [head, remark] = split_remark(text); head != trim(text))
            return with_remark(head, remark);
        if (const auto value = single(text)) return value;
        if (measure == Measure::plain) return {};
        if (const auto value = middle_of_range(text)) return value;
        if (const auto value = duration(text)) return value;

        const std::size_t split =
            std::min({text.find(", "), text.find(';'), text.find('\n'), text.find(" / ")});
        if (split == npos) return {};
        const std::string_view tail = trim(text.substr(split + (text[split] == ' ' ? 2 : 1)));
        const std::optional<double> value = with_remark(text.substr(0, split), tail);
        // The same again in other units will do, and another value will not.
        const std::optional<double> again = single(tail);
        return value && again && std::abs(*again - *value) > 0.03 * std::abs(*value) ? std::nullopt : value;
    }

    [[nodiscard]] std::optional<double> value_of(Term term) const {
        if (measure != Measure::count && is_listed(term.unit, "thousand,million,billion"))
            return value_of({term.number * find_unit(term.unit, Measure::count).value_or(Unit()).size, ""});
        if (term.unit.empty() && notation.unit.empty()) return term.number;
        const auto unit =
            term.unit.empty() ? parse_unit(notation.unit, measure) : find_unit(term.unit, measure);
        if (!unit) return {};
        // Rounded, so that 20 °C is written as 293.15 K, as it would have been typed.
        const std::string converted = fmt::format("{:.15g}", unit->convert(term.number));
        double value = HUGE_VAL;
        std::from_chars(converted.data(), converted.data() + converted.size(), value);
        return value;
    }

    [[nodiscard]] std::optional<double> single(std::string_view text) const {
        const std::optional<Term> term = term_of(trim(text), notation.mark);
        return term ? value_of(*term) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> middle_of_range(std::string_view text) const {
        for (std::size_t at = 1; at < text.size(); ++at) {
            std::string_view rest = text.substr(at);
            if (text[at - 1] == '^' || text[at - 1] == 'e' || !take(rest, {"-", "to ", "...", "..", "…"}))
                continue;
            std::optional<Term> low = term_of(trim(text.substr(0, at)), notation.mark);
            const std::optional<Term> high = term_of(rest, notation.mark);
            if (!low || !high) continue;
            if (low->unit.empty()) low->unit = high->unit;
            const std::optional<double> from = value_of(*low);
            const std::optional<double> to =
                value_of({high->number, high->unit.empty() ? low->unit : high->unit});
            // A falling pair is more likely a date, a score or a slip.
            if (!from || !to || (*from > *to && low->number >= 0 && high->number >= 0)) return {};
            return (*from + *to) / 2;
        }
        return {};
    }

    /// "24h 37m 22s", "1 year 20 days", "24:37", or "PT24H37M" as in OpenDocument.
    [[nodiscard]] std::optional<double> duration(std::string_view text) const {
        if (measure != Measure::hours && measure != Measure::days) return {};
        const double sign = take(text, {"-"}) ? -1 : 1;
        take(text, {"pt"});
        const bool is_clock = text.find(':') != npos;
        double sum = 0;
        double last_size = HUGE_VAL;
        for (std::size_t part = 0; !text.empty(); ++part) {
            const double number =
                starts_with_digit(text) ? take_number(text, notation.mark).value_or(-1) : -1;
            std::string_view name = text.substr(0, text.find_first_of("0123456789,"));
            text.remove_prefix(name.size());
            take(text, {","});
            name = trim(name);
            if (is_clock && !is_listed(name, ":,,h")) return {};
            if (is_clock) name = part == 0 ? "h" : part == 1 ? "min" : "s";
            const std::optional<Unit> unit = find_unit(part > 0 && name == "m" ? "min" : name, measure);
            if (number < 0 || !unit || unit->size >= last_size || number * unit->size >= last_size) return {};
            sum += number * (last_size = unit->size);
        }
        return sum > 0 ? std::optional(sign * sum) : std::nullopt;
    }
};

}  // namespace

std::optional<double> parse_quantity(std::string_view text, Measure measure, Notation notation) {
    if (text.size() > longest_quantity) return {};
    const std::optional<double> value = Reader{measure, notation}.any(trim(lower(as_typed(text))));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<Unit> parse_unit(std::string_view text, Measure measure) {
    const std::string typed = lower(as_typed(text.substr(0, longest_quantity)));
    std::string_view rest = trim(typed);
    if (const auto unit = find_unit(rest, measure)) return unit;
    if (const std::size_t comma = rest.find(", "); comma != npos) {
        const auto first = parse_unit(rest.substr(0, comma), measure);
        return first ? first : parse_unit(rest.substr(comma + 2), measure);
    }
    if (take(rest, {"in "})) return parse_unit(rest, measure);
    take(rest, {"x"});
    const std::optional<double> factor =
        starts_with_digit(rest) ? take_number(rest, DecimalMark::point) : std::nullopt;
    const auto unit = factor && *factor >= 1000 ? find_unit(rest, measure) : std::nullopt;
    return unit ? std::optional(Unit{*factor * unit->size, unit->zero}) : std::nullopt;
}

DecimalMark decimal_mark_in(std::string_view text) {
    const std::string typed = as_typed(text.substr(0, longest_quantity));
    const std::size_t start = typed.find_first_of(digits);
    return start == npos ? DecimalMark::unknown
                         : mark_shown_by(figures_of(std::string_view(typed).substr(start)));
}

}  // namespace terrella
