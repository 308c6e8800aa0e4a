#include "render/cartouche.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "render/captions.h"
#include "render/graticule.h"
#include "render/panels.h"

namespace terrella {
namespace {

// Lengths are pixels of a map 2048 wide.
constexpr double padding = 22;
constexpr double least_width = 340;
constexpr double widest = 640;
constexpr double small_size = 17;

void draw_scale_bar(Canvas& canvas, double top, double room, double metres_per_unit, const Theme& theme) {
    const double most_m = room * metres_per_unit;
    double length_m = round_step(most_m / 2.5);
    if (2 * length_m <= most_m) length_m *= 2;
    const double length = length_m / metres_per_unit;
    const double leading = length_m / std::pow(10, std::floor(std::log10(length_m) + 1e-9));
    const int parts = std::abs(leading - 5) < 0.1 ? 5 : 4;
    for (int part = 0; part < parts; part += 2)
        canvas.fill({padding + length * part / parts, top, length / parts, 7}, 0, theme.ink);
    canvas.outline({padding, top, length, 7}, 0, 1.2, theme.ink);

    const TextStyle style{small_size, theme.ink};
    const double unit_m = length_m >= 1000 ? 1000 : 1;
    const std::string last = figure(length_m / unit_m);
    centred_text(canvas, "0", padding + 2, top + 27, style);
    if (parts == 4)
        centred_text(canvas, figure(length_m / unit_m / 2), padding + length / 2, top + 27, style);
    canvas.text(distance_text(length_m), padding + length - Canvas::text_width(last, style) / 2, top + 27,
                style);
}

void draw_tints(Canvas& canvas, double top, double width, const WindowLook& look, const Theme& theme) {
    constexpr int steps = 64;
    for (int step = 0; step < steps; ++step) {
        const float height_m = mix(look.lowest_m, look.highest_m, (to_float(step) + 0.5F) / steps);
        // Each runs on under the next, so that no paper shows between them.
        canvas.fill({padding + width * step / steps, top, width * std::min(2, steps - step) / steps, 12}, 0,
                    look.palette.of_height(height_m));
    }
    canvas.outline({padding, top, width, 12}, 0, 1, theme.faint_ink, 0.7);
    const TextStyle style{small_size, theme.ink};
    const std::string highest = figure(look.highest_m) + " m";
    canvas.text(figure(look.lowest_m) + " m", padding, top + 32, style);
    canvas.text(highest, padding + width - Canvas::text_width(highest, style), top + 32, style);
}

std::string place_text(const Window& window) {
    const LatLon middle = place_of(window.middle());
    const int decimals =
        std::clamp(to_int(std::ceil(1.5 - std::log10(degrees(window.width_m() / window.radius_m())))), 0, 7);
    const std::string across = distance_text(window.width_m()) + " across";
    if (90 - std::abs(middle.lat_deg) < std::pow(10, -decimals) / 2) {
        return fmt::format("{} pole  ·  {}", middle.lat_deg > 0 ? "North" : "South", across);
    }
    return fmt::format("{}  {}  ·  {}", latitude_text(middle.lat_deg, decimals),
                       longitude_text(middle.lon_deg, decimals), across);
}

}  // namespace

std::string distance_text(double distance_m) {
    return distance_m < 999.5 ? figure(distance_m) + " m" : figure(distance_m / 1000) + " km";
}

Canvas cartouche_of(const Planet& planet, const Window& window, const WindowLook* look, double pen_px) {
    const Theme& theme = theme_of(look != nullptr && look->palette.is_true_color);
    const TextStyle heading{42, theme.ink, Typeface::bold};
    const TextStyle plain{19, theme.ink};
    const std::string place = place_text(window);
    const double width =
        2 + std::clamp(std::max(Canvas::text_width(planet.name, heading), Canvas::text_width(place, plain)),
                       least_width, widest);
    const bool has_land = look != nullptr && (look->highest_m > 2 || !look->palette.ecology.has_sea);
    const bool has_tints = has_land && !look->palette.has_climate && !look->palette.paints;
    const bool has_contours = look != nullptr && look->contour_interval_m > 0;

    constexpr double bar_top = padding + 86;
    const double tints_top = bar_top + 44;
    const double note_top = tints_top + (has_tints ? 46 : 0);
    Canvas canvas = blank_panel(width + 2 * padding, note_top + (has_contours ? 24 : 0) + 4, theme, pen_px);
    canvas.text(planet.name, padding, padding + 33, heading, width);
    canvas.text(place, padding, padding + 65, plain, width);
    draw_scale_bar(canvas, bar_top, width - 50, window.spacing_m() * pen_px, theme);
    if (has_tints) draw_tints(canvas, tints_top, width, *look, theme);
    if (has_contours) {
        canvas.text(fmt::format("Contours every {:g} m", look->contour_interval_m), padding, note_top + 10,
                    {small_size, theme.faint_ink});
    }
    return canvas;
}

}  // namespace terrella
