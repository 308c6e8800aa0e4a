#include "export/place_parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "body/quantity.h"

namespace terrella {
namespace {

using Fields = std::vector<std::string_view>;

bool drop_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// Only "# " starts a comment, because "#N/A" is a spreadsheet's missing value.
bool is_blank_or_comment(std::string_view line) {
    return line.find_first_not_of(" \t,;") == std::string_view::npos || trim(line) == "#" ||
           trim(line).starts_with("# ");
}

/// A comma separates only where nothing stronger does, so that "12,5;3" is never three numbers.
char separator_of(std::string_view line) {
    const std::size_t found = std::string_view("\t;,").find_first_of(trim(line));
    return found == std::string_view::npos ? ' ' : "\t;,"[found];
}

Fields split(std::string_view line, char separator) {
    Fields fields;
    bool is_quoted = false;
    for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
        if (end < line.size() && line[end] == '"') is_quoted = !is_quoted;
        if (end < line.size() && (line[end] != separator || is_quoted)) continue;
        std::string_view field = trim(line.substr(start, end - start));
        if (field.ends_with('"') && drop_prefix(field, "\"") && !field.empty()) field.remove_suffix(1);
        if (!field.empty() || separator != ' ') fields.push_back(field);
        start = end + 1;
    }
    return fields;
}

/// Reads "-12.5", "+12,5°" or "12.5S", where `hemispheres` is "ns" or "ew". No angle is large enough for a
/// comma to group its digits.
std::optional<double> parse_degrees(std::string_view field, std::string_view hemispheres) {
    std::string typed = as_typed(field);
    std::ranges::replace(typed, ',', '.');
    std::string_view text = typed;
    const bool is_negative = drop_prefix(text, "-");
    if (!is_negative) drop_prefix(text, "+");
    double angle_deg = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), angle_deg);
    if (error != std::errc() || !std::isfinite(angle_deg) || std::signbit(angle_deg)) return {};

    text.remove_prefix(to_size(end - text.data()));
    drop_prefix(text, "°");
    if (text.empty()) return is_negative ? -angle_deg : angle_deg;
    const std::string letter = lower(trim(text));
    if (is_negative || letter.size() != 1 || hemispheres.find(letter) == std::string_view::npos) return {};
    return letter[0] == hemispheres[0] ? angle_deg : -angle_deg;
}

/// A spreadsheet pads a title to the table's width.
bool is_title(std::string_view line, const Fields& fields) {
    const auto is_angle = [](std::string_view field) { return parse_degrees(field, "nsew").has_value(); };
    return line.starts_with("sep=") ||
           (line.find_last_of(",;\t") == line.size() - 1 && std::ranges::none_of(fields, is_angle));
}

}  // namespace

std::optional<LatLon> PlaceParser::parse(std::string_view line) {
    drop_prefix(line, "\uFEFF");
    if (is_blank_or_comment(line)) return {};
    const std::string_view whole = line;
    if (!separator_) line = trim(line.substr(0, line.find(" # ")));
    Fields fields = split(line, separator_.value_or(separator_of(line)));
    while (fields.size() > column_count_ && fields.back().empty()) fields.pop_back();

    const bool fits = fields.size() == column_count_;
    const double lat_deg = fits ? parse_degrees(fields[lat_column_], "ns").value_or(HUGE_VAL) : HUGE_VAL;
    const double lon_deg = fits ? parse_degrees(fields[lon_column_], "ew").value_or(HUGE_VAL) : HUGE_VAL;
    const auto refusal = [&](std::string_view expected) {
        return Error(fmt::format("cannot use \"{}\"; expected {}", line, expected));
    };
    if (separator_ && is_listed(plain_words(fields[0]), "total,totals,sum,average")) return {};
    if (std::isfinite(lat_deg) && std::isfinite(lon_deg)) {
        has_places_ = true;
        if (std::abs(lat_deg) <= 90 && std::abs(lon_deg) <= 360) return LatLon{lat_deg, lon_deg};
        throw refusal("a latitude from -90 to 90 and a longitude from -360 to 360");
    }
    if (take_heading(line)) return {};
    const auto is_unit = [](std::string_view field) {
        return find_unit(field, Measure::degrees).has_value();
    };
    if (!has_places_ && fits && is_unit(fields[lat_column_])) return {};
    if (!has_places_ && !separator_ && is_title(whole, fields)) return {};
    if (first_bad_utf8(line) || line.find('\0') != std::string_view::npos) {
        throw Error("this is not UTF-8 text; save the file as UTF-8");
    }
    if (separator_ && !fits) throw refusal(fmt::format("{} columns, as in the heading", column_count_));
    throw refusal("a latitude and a longitude in degrees, such as 27.99 86.93");
}

bool PlaceParser::take_heading(std::string_view line) {
    const Fields titles = split(line, separator_of(line));
    const auto column_named = [&](std::string_view names) {
        const auto is_named = [&](std::string_view title) {
            return is_listed(plain_words(split_remark(title).first), names);
        };
        return to_size(std::find_if(titles.begin(), titles.end(), is_named) - titles.begin());
    };
    const std::size_t lat_column = column_named("lat,latitude,lat deg");
    const std::size_t lon_column = column_named("lon,long,lng,longitude,lon deg");
    if (std::max(lat_column, lon_column) == titles.size()) return false;
    lat_column_ = lat_column;
    lon_column_ = lon_column;
    column_count_ = titles.size();
    separator_ = titles.size() > 2 ? std::optional(separator_of(line)) : std::nullopt;
    return true;
}

}  // namespace terrella
