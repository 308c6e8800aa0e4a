#include "export/sample.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <istream>
#include <ostream>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/text.h"
#include "body/quantity.h"

namespace terrella {
namespace {

constexpr std::size_t longest_line = 4096;

bool drop_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::vector<std::string_view> split(std::string_view line, std::string_view separators) {
    std::vector<std::string_view> fields;
    for (std::size_t at = 0; at <= line.size();) {
        const std::size_t end = std::min(line.find_first_of(separators, at), line.size());
        std::string_view field = trim(line.substr(at, end - at));
        if (field.size() > 1 && field.front() == '"' && field.back() == '"') {
            field = field.substr(1, field.size() - 2);
        }
        if (!field.empty() || separators.front() != ' ') fields.push_back(field);
        at = end + 1;
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    return fields;
}

/// A comma separates only where no semicolon does, so that "12,5;3" is never three numbers.
std::vector<std::string_view> fields_of(std::string_view line) {
    if (line.find(';') != std::string_view::npos) return split(line, ";");
    return split(line, line.find(',') == std::string_view::npos ? " \t" : ",");
}

/// Reads "-12.5", "+12.5°" or "12.5S", where `hemispheres` is "ns" or "ew".
std::optional<double> parse_degrees(std::string_view text, std::string_view hemispheres) {
    const bool is_negative = drop_prefix(text, "-") || drop_prefix(text, "−");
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

/// Nothing for a line that names no place.
std::optional<LatLon> parse_place(std::string_view line) {
    if (line.size() > longest_line) throw Error("is too long; expected a latitude and a longitude");
    drop_prefix(line, "\xEF\xBB\xBF");
    line = trim(line.substr(0, line.find('#')));
    const std::vector<std::string_view> fields = fields_of(line);
    if (fields.empty()) return {};
    const bool is_pair = fields.size() == 2;
    const auto lat_deg = is_pair ? parse_degrees(fields[0], "ns") : std::nullopt;
    const auto lon_deg = is_pair ? parse_degrees(fields[1], "ew") : std::nullopt;
    if (lat_deg && lon_deg) {
        if (std::abs(*lat_deg) <= 90 && std::abs(*lon_deg) <= 360) return LatLon{*lat_deg, *lon_deg};
        throw Error(fmt::format(
            "cannot use \"{}\"; expected a latitude from -90 to 90, then a longitude from -360 to 360",
            line));
    }
    if (is_pair && is_listed(lower(fields[0]), "lat,latitude") &&
        is_listed(lower(fields[1]), "lon,long,lng,longitude")) {
        return {};
    }
    if (first_bad_utf8(line) || line.find('\0') != std::string_view::npos) {
        throw Error("this is not UTF-8 text; save the file as UTF-8");
    }
    throw Error(fmt::format(
        "cannot use \"{}\"; expected a latitude and a longitude in degrees, such as 27.99 86.93", line));
}

/// Lines of a stream, which may end in any system's way.
class LineReader {
public:
    explicit LineReader(std::istream& in) : in_(in) {}

    /// Waits for input, and returns the whole lines that have then arrived; nothing at the end.
    std::optional<std::vector<std::string>> next_lines() {
        std::string arrived(1 << 18, '\0');
        if (!in_.get(arrived[0])) {
            if (unfinished_.empty()) return {};
            return std::vector{std::exchange(unfinished_, {})};
        }
        std::size_t length = 1;
        while (const std::streamsize more = in_.readsome(&arrived[length], to_int(arrived.size() - length))) {
            length += to_size(more);
        }
        std::vector<std::string> lines;
        for (const char letter : std::string_view(arrived.data(), length)) {
            const bool follows_return = std::exchange(last_, letter) == '\r';
            if (letter == '\n' && follows_return) continue;
            if (letter == '\n' || letter == '\r' || unfinished_.size() > longest_line) {
                lines.push_back(std::exchange(unfinished_, {}));
            } else {
                unfinished_ += letter;
            }
        }
        return lines;
    }

private:
    std::istream& in_;
    std::string unfinished_;
    char last_ = 0;
};

void answer(const Terrain& terrain, double spacing_m, const std::vector<LatLon>& places, std::ostream& out) {
    constexpr std::size_t run_length = 512;
    std::vector<std::string> texts(divide_up(places.size(), run_length));
    parallel_runs(places.size(), run_length, [&](std::size_t begin, std::size_t end) {
        Directions directions(end - begin);
        for (std::size_t i = begin; i < end; ++i) directions.set(i - begin, direction_of(places[i]));
        std::vector<float> heights_m(directions.size());
        terrain.heights(directions, spacing_m, heights_m);
        texts[begin / run_length] = fmt::format("{:.3f}\n", fmt::join(heights_m, "\n"));
    });
    for (const std::string& text : texts) out << text;
    if (!out.flush()) throw Error("cannot write the heights");
}

}  // namespace

void sample_heights(const Terrain& terrain, double spacing_m, std::istream& places, std::ostream& heights) {
    LineReader reader(places);
    std::size_t line_number = 0;
    while (const auto lines = reader.next_lines()) {
        std::vector<LatLon> batch;
        for (const std::string& line : *lines) {
            ++line_number;
            try {
                if (const auto place = parse_place(line)) batch.push_back(*place);
            } catch (const Error& error) {
                answer(terrain, spacing_m, batch, heights);
                throw Error(fmt::format("line {} of the input: {}", line_number, error.what()));
            }
        }
        answer(terrain, spacing_m, batch, heights);
    }
}

}  // namespace terrella
