// How each kind of thing looks. Lengths are in pens.
#pragma once

#include "image/canvas.h"
#include "settlements/human_layer.h"

namespace terrella {

struct Inks {
    Color type, halo, town, road, lane, marker;
};

/// Light on a photograph, and otherwise dark.
const Inks& inks_of(bool is_true_color);

/// From the most important down. The four sizes of settlement are each ten times the next.
enum class Symbol : std::uint8_t { capital, metropolis, city, town, village, outpost, marker };

inline constexpr std::size_t symbol_count = 7;

/// Sorts settlements by size, relative to the largest of them.
class SizeClasses {
public:
    explicit SizeClasses(std::span<const Place> settlements);

    /// Whatever its kind.
    [[nodiscard]] Symbol size_of(const Place& settlement) const;
    [[nodiscard]] Symbol symbol_of(const Place& settlement) const;
    /// For the key.
    [[nodiscard]] std::string meaning_of(Symbol symbol) const;

private:
    /// The least population of a metropolis, or 0 if none has any.
    double top_ = 0;
};

double radius_of(Symbol symbol);
/// `color` is the place's own, if it has one.
void draw_symbol(Canvas& canvas, Symbol symbol, Canvas::Point middle, const Inks& inks,
                 std::optional<Color> color = {});
TextStyle name_style(Symbol size, const Inks& inks);

enum class Way : std::uint8_t { road, track, rail, sea, border };

inline constexpr std::array<std::string_view, 5> way_names{"Road", "Track", "Railway", "Sea route", "Border"};

Way way_of(const Road& road);

/// One of the strokes that make up a line, from the bottom up.
struct Stroke {
    Color color;
    float opacity = 1;
    double width = 0;
    /// It is solid without them.
    double dash = 0, gap = 0;
};

std::vector<Stroke> strokes_of(Way way, const Inks& inks, std::optional<Color> color = {});

}  // namespace terrella
