#include "render/window_overlay.h"

#include "base/numbers.h"
#include "render/captions.h"
#include "render/cartouche.h"
#include "render/contour_labels.h"
#include "render/graticule.h"
#include "render/locator.h"

namespace terrella {
namespace {

// Lengths are pixels of a map 2048 wide.
constexpr double halo = 2.2;
/// Panels leave room for the labels along the edges.
constexpr double panel_margin = 40;

/// Smaller maps are left bare, since their type could not be read.
constexpr std::size_t least_lettered_px = 256;

}  // namespace

WindowOverlay::WindowOverlay(const Terrain& terrain, const Window& window, const WindowLook* look,
                             const Canvas* key)
    : side_px_(to_double(window.width())),
      pen_px_(window_pen_px(window.width())),
      is_true_color_(look != nullptr && look->palette.is_true_color),
      graticule_(window.width(), window.height()) {
    const std::vector<GraticuleLine> lines = graticule_of(window);
    for (const GraticuleLine& line : lines) {
        for (std::size_t i = 1; i < line.spots.size(); ++i) {
            const Spot from = line.spots[i - 1];
            graticule_.add({to_float(from.x), to_float(from.y), to_float(line.spots[i].x - from.x),
                            to_float(line.spots[i].y - from.y), 1.1F * std::sqrt(pen_px_)});
        }
    }
    if (key != nullptr) place_in_corner(*key, false, false);
    if (window.width() < least_lettered_px) return;
    place_in_corner(cartouche_of(terrain.planet(), window, look, pen_px_), false, true);
    place_in_corner(locator_globe(terrain, window, is_true_color_, pen_px_), true, true);
    label_graticule(lines);

    if (look == nullptr || look->contour_interval_m == 0) return;
    const TextStyle style{16, Color::hex(is_true_color_ ? 0xf4e6c8 : 0x6b431f)};
    const double interval_m = look->contour_interval_m * WindowLook::contours_per_index;
    for (const ContourLabel& found : contour_labels(terrain, window, interval_m, 44 * pen_px_)) {
        place(label(height_figure(found.height_m), style, found.angle_rad), found.spot);
    }
}

bool WindowOverlay::place(const Canvas& canvas, Spot spot) {
    const double left = std::round(spot.x - to_double(canvas.width_px()) / 2);
    const double top = std::round(spot.y - to_double(canvas.height_px()) / 2);
    if (left < 0 || top < 0 || left + to_double(canvas.width_px()) > side_px_ ||
        top + to_double(canvas.height_px()) > side_px_)
        return false;
    const Panel panel{canvas, to_size(left), to_size(top)};
    if (std::ranges::any_of(panels_, [&](const Panel& other) { return overlap(panel, other, 0); }))
        return false;
    panels_.push_back(panel);
    return true;
}

void WindowOverlay::place_in_corner(const Canvas& canvas, bool is_right, bool is_bottom) {
    const double x = panel_margin * pen_px_ + to_double(canvas.width_px()) / 2;
    const double y = panel_margin * pen_px_ + to_double(canvas.height_px()) / 2;
    place(canvas, {is_right ? side_px_ - x : x, is_bottom ? side_px_ - y : y});
}

Canvas WindowOverlay::label(const std::string& text, const TextStyle& style, double angle_rad) const {
    const double length = Canvas::text_width(text, style) + 2 * halo + 4;
    const double height = style.size + 2 * halo;
    const double cosine = std::abs(std::cos(angle_rad));
    const double sine = std::abs(std::sin(angle_rad));
    const Canvas::Point size{length * cosine + height * sine, length * sine + height * cosine};
    Canvas canvas(size.x, size.y, pen_px_);
    canvas.label(text, {size.x / 2, size.y / 2}, angle_rad, style, theme_of(is_true_color_).paper, halo);
    return canvas;
}

void WindowOverlay::label_graticule(const std::vector<GraticuleLine>& lines) {
    const TextStyle style{18, theme_of(is_true_color_).ink};
    const auto from_edge_px = [&](Spot spot) {
        return std::min({spot.x, spot.y, side_px_ - spot.x, side_px_ - spot.y});
    };
    for (const GraticuleLine& line : lines) {
        const Canvas canvas = label(line.name, style, 0);
        const double x = to_double(canvas.width_px()) / 2 + 6 * pen_px_;
        const double y = to_double(canvas.height_px()) / 2 + 6 * pen_px_;
        const auto fits = [&](Spot spot) {
            return spot.x >= x && spot.y >= y && spot.x <= side_px_ - x && spot.y <= side_px_ - y;
        };
        const auto name_end = [&](auto first, auto last) {
            if (from_edge_px(*first) > 0.01) return false;
            const auto inside = std::find_if(first, last, fits);
            if (inside == last || std::hypot(inside->x - first->x, inside->y - first->y) > 3 * x)
                return false;
            return place(canvas, {std::clamp(inside[-1].x, x, side_px_ - x),
                                  std::clamp(inside[-1].y, y, side_px_ - y)});
        };
        const bool is_named_first = name_end(line.spots.begin(), line.spots.end());
        const bool is_named_last = name_end(line.spots.rbegin(), line.spots.rend());
        const bool is_ring =
            std::hypot(line.spots[0].x - line.spots.back().x, line.spots[0].y - line.spots.back().y) < 0.01;
        // A ring is named between two meridians.
        if (!is_named_first && !is_named_last && is_ring)
            place(canvas, line.spots[line.spots.size() * 15 / 24]);
    }
}

void WindowOverlay::lay_over(Band& band) const {
    const Color ink = Color::hex(is_true_color_ ? 0xdde6f0 : 0x2c4660);
    std::vector<float> coverage(square(Ink::tile_px));
    for (std::size_t left = 0; left < band.width; left += Ink::tile_px) {
        const Tile tile{to_int(left), to_int(band.top), std::min(Ink::tile_px, band.width - left), band.rows};
        graticule_.draw(tile, coverage);
        for (std::size_t row = 0; row < tile.height; ++row) {
            for (std::size_t x = 0; x < tile.width; ++x) {
                const float covered = coverage[row * Ink::tile_px + x];
                Pixel& pixel = band.row(band.top + row)[left + x];
                if (covered > 0)
                    pixel = pixel_of(mix(color_of(pixel), ink, covered * (is_true_color_ ? 0.24F : 0.36F)));
            }
        }
    }
    for (const Panel& panel : panels_) panel.canvas.lay_over(band, panel.left, panel.top);
}

}  // namespace terrella
