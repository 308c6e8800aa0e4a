#include "export/sample.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <istream>
#include <ostream>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "export/place_parser.h"

namespace terrella {
namespace {

constexpr std::size_t longest_line = 4096;

/// Lines of a stream, which may end in any system's way.
class LineReader {
public:
    explicit LineReader(std::istream& in) : in_(in) {}

    /// Waits for input, and returns the whole lines that have then arrived; nothing at the end.
    std::optional<std::vector<std::string>> next_lines() {
        std::string arrived(1 << 18, '\0');
        if (!in_.get(arrived[0])) {
            if (in_.bad()) throw Error("cannot read the input");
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
    PlaceParser parser;
    std::size_t line_number = 0;
    while (const auto lines = reader.next_lines()) {
        std::vector<LatLon> batch;
        for (const std::string& line : *lines) {
            ++line_number;
            try {
                if (line.size() > longest_line) {
                    throw Error("is too long; expected a latitude and a longitude");
                }
                if (const auto place = parser.parse(line)) batch.push_back(*place);
            } catch (const Error& error) {
                answer(terrain, spacing_m, batch, heights);
                throw Error(fmt::format("line {} of the input: {}", line_number, error.what()));
            }
        }
        answer(terrain, spacing_m, batch, heights);
    }
}

}  // namespace terrella
