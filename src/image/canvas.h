#pragma once

#include <memory>
#include <string_view>

#include "image/picture.h"

namespace terrella {

struct Box {
    double left = 0, top = 0, width = 0, height = 0;
};

/// All but the first have serifs. A script with no capitals is not spaced either, since its letters may join.
enum class Typeface : std::uint8_t { sans, serif, bold, italic, spaced_capitals };

struct TextStyle {
    double size = 12;
    Color color;
    Typeface face = Typeface::sans;
};

/// A small transparent drawing, such as a map's panel, to be laid over a picture. Lengths are in the
/// caller's units, each `scale` pixels long. Text is plain UTF-8, never markup.
class Canvas {
public:
    struct Point {
        double x = 0, y = 0;
    };

    Canvas(double width, double height, double scale);

    /// The same at every scale.
    static double text_width(std::string_view text, const TextStyle& style);

    /// What the letters of a `label` cover, from its middle.
    static Box label_ink(std::string_view text, const TextStyle& style);
    /// Whether the fonts of this machine can show all of it.
    static bool has_glyphs_for(std::string_view text);

    void fill(Box box, double corner_radius, Color color, double opacity = 1);
    void outline(Box box, double corner_radius, double line_width, Color color, double opacity = 1);
    void line(std::span<const Point> points, double line_width, Color color, double opacity = 1);
    void polygon(std::span<const Point> corners, Color color, double opacity = 1);
    /// Stretches opaque `pixels` over the box.
    void picture(const Band& pixels, Box box, double corner_radius);

    /// Text that is centred, turned clockwise and set off from what lies under it by a halo.
    void label(std::string_view text, Point middle, double angle_rad, const TextStyle& style,
               Color halo_color, double halo_width);

    /// Text wider than `max_width` is cut short with an ellipsis.
    void text(std::string_view text, double left, double baseline, const TextStyle& style,
              double max_width = 1e5);

    /// Blends the part that falls in `band`, with the canvas's corner at the given pixel of the picture.
    void lay_over(Band& band, std::size_t left, std::size_t top) const;

    [[nodiscard]] std::size_t width_px() const;
    [[nodiscard]] std::size_t height_px() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace terrella
