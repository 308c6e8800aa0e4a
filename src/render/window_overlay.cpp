#include "render/window_overlay.h"

#include "base/numbers.h"
#include "render/captions.h"
#include "render/cartouche.h"
#include "render/contour_labels.h"
#include "render/locator.h"

namespace terrella {
namespace {

/// In pixels of a map 2048 wide. Panels leave room for the labels along the edges.
constexpr double panel_margin = 40;

void label_graticule(std::span<const GraticuleLine> lines, double side_px, Lettering& lettering) {
    const TextStyle style{18, lettering.theme().ink};
    const auto from_edge_px = [&](Spot spot) {
        return std::min({spot.x, spot.y, side_px - spot.x, side_px - spot.y});
    };
    for (const GraticuleLine& line : lines) {
        const Canvas canvas = lettering.label(line.name, style);
        const double x = to_double(canvas.width_px()) / 2 + 6 * lettering.pen_px();
        const double y = to_double(canvas.height_px()) / 2 + 6 * lettering.pen_px();
        const auto fits = [&](Spot spot) {
            return spot.x >= x && spot.y >= y && spot.x <= side_px - x && spot.y <= side_px - y;
        };
        const auto name_end = [&](auto first, auto last) {
            if (from_edge_px(*first) > 0.01) return false;
            const auto inside = std::find_if(first, last, fits);
            if (inside == last || std::hypot(inside->x - first->x, inside->y - first->y) > 3 * x)
                return false;
            return lettering.place(
                canvas, {std::clamp(inside[-1].x, x, side_px - x), std::clamp(inside[-1].y, y, side_px - y)});
        };
        const bool is_named_first = name_end(line.spots.begin(), line.spots.end());
        const bool is_named_last = name_end(line.spots.rbegin(), line.spots.rend());
        const bool is_ring =
            std::hypot(line.spots[0].x - line.spots.back().x, line.spots[0].y - line.spots.back().y) < 0.01;
        // A ring is named between two meridians.
        if (!is_named_first && !is_named_last && is_ring)
            lettering.place(canvas, line.spots[line.spots.size() * 15 / 24]);
    }
}

}  // namespace

Lettering window_overlay(const Terrain& terrain, const Window& window, const WindowLook* look,
                         const Canvas* key) {
    const double side_px = to_double(window.width());
    const float pen_px = window_pen_px(window.width());
    const bool is_true_color = look != nullptr && look->palette.is_true_color;
    Lettering lettering(window.width(), window.height(), pen_px, is_true_color);
    const std::vector<GraticuleLine> lines = graticule_of(window);
    lettering.draw_graticule(lines);
    if (window.width() < Lettering::least_width_px) return lettering;

    const auto place_in_corner = [&](const Canvas& canvas, bool is_right, bool is_bottom) {
        const double x = panel_margin * pen_px + to_double(canvas.width_px()) / 2;
        const double y = panel_margin * pen_px + to_double(canvas.height_px()) / 2;
        lettering.place_panel(canvas, {is_right ? side_px - x : x, is_bottom ? side_px - y : y});
    };
    if (key != nullptr) place_in_corner(*key, false, false);
    place_in_corner(cartouche_of(terrain.planet(), window, look, pen_px), false, true);
    place_in_corner(locator_globe(terrain, window, is_true_color, pen_px), true, true);
    label_graticule(lines, side_px, lettering);

    if (look == nullptr || look->contour_interval_m == 0) return lettering;
    const TextStyle style{16, Color::hex(is_true_color ? 0xf4e6c8 : 0x6b431f)};
    const double interval_m = look->contour_interval_m * WindowLook::contours_per_index;
    for (const ContourLabel& found : contour_labels(terrain, window, interval_m, 44 * pen_px)) {
        lettering.place(lettering.label(height_figure(found.height_m), style, found.angle_rad), found.spot);
    }
    return lettering;
}

}  // namespace terrella
