#include "render/map_key.h"

#include <bit>
#include <numeric>

#include "base/numbers.h"
#include "render/tints.h"

namespace terrella {
namespace {

constexpr double padding = 24;
constexpr double gutter = 34;
constexpr double line_height = 30;
constexpr double text_size = 19;
constexpr double swatch_width = 48;
constexpr double scale_height = 80;
constexpr double band_width = 62;
constexpr double widest_scale = 1200;

double entry_width(const LegendEntry& entry) {
    return swatch_width +
           (entry.name.empty() ? -gutter + 6 : 11 + Canvas::text_width(entry.name, {text_size, {}}));
}

/// Each as wide as its widest entry and a gutter.
std::vector<double> column_widths(std::span<const double> entry_widths, std::size_t rows) {
    std::vector<double> widths(divide_up(entry_widths.size(), rows));
    for (std::size_t i = 0; i < entry_widths.size(); ++i)
        widths[i / rows] = std::max(widths[i / rows], entry_widths[i] + gutter);
    return widths;
}

double table_width(std::span<const double> columns) {
    return std::accumulate(columns.begin(), columns.end(), -gutter);
}

void draw_scale(Canvas& canvas, const KeyScale& scale, Box box, const Theme& theme) {
    const TextStyle style{text_size - 1, theme.ink};
    canvas.text(scale.caption, box.left, box.top + 17, {text_size, theme.faint_ink}, box.width);
    const Box bar{box.left, box.top + 27, box.width, 22};
    const double step = bar.width / to_double(scale.colors.size());
    for (std::size_t band = 0; band < scale.colors.size(); ++band) {
        // Each runs on under the next, so that no paper shows between them.
        const double from = step * to_double(band);
        canvas.fill({bar.left + from, bar.top, std::min(2 * step, bar.width - from), bar.height}, 0,
                    scale.colors[band]);
    }
    canvas.outline(bar, 0, 1, theme.faint_ink, 0.8);

    double widest = 0;
    for (const std::string& text : scale.figures) widest = std::max(widest, Canvas::text_width(text, style));
    const std::size_t stride = std::bit_ceil(to_size(std::ceil((widest + 10) / step)));
    for (std::size_t joint = scale.anchor % stride; joint < scale.figures.size(); joint += stride) {
        if (scale.figures[joint].empty()) continue;
        const double x = bar.left + step * to_double(joint + 1);
        canvas.fill({x - 0.6, bar.top + bar.height, 1.2, 5}, 0, theme.faint_ink);
        centred_text(canvas, scale.figures[joint], x, bar.top + bar.height + 24, style);
    }
}

void draw_entry(Canvas& canvas, const LegendEntry& entry, Box box, const Theme& theme) {
    const Box swatch{box.left, box.top + 3, swatch_width, 24};
    const Canvas::Point tip{box.left + swatch_width - 2, box.top + 15};
    if (entry.mark == LegendEntry::Mark::swatch) {
        canvas.fill(swatch, 3, entry.color);
        canvas.outline(swatch, 3, 1, theme.faint_ink, 0.6);
        const Color ink = Color::hex(luma_of(entry.color) > 0.52F ? 0x1c2430 : 0xffffff);
        centred_text(canvas, entry.code, swatch.left + swatch.width / 2, box.top + 21, {16, ink});
    } else {
        canvas.line(std::array{Canvas::Point{box.left + 2, tip.y}, tip}, 3, entry.color);
    }
    if (entry.mark == LegendEntry::Mark::arrow) {
        canvas.line(
            std::array{Canvas::Point{tip.x - 12, tip.y - 5}, tip, Canvas::Point{tip.x - 12, tip.y + 5}}, 3,
            entry.color);
    }
    if (entry.mark == LegendEntry::Mark::toothed_line) {
        const double middle = box.left + swatch_width / 2;
        for (const double half_base : {1.5, 4.5}) {
            canvas.line(std::array{Canvas::Point{middle - half_base, tip.y},
                                   Canvas::Point{middle, tip.y - 1.8 * half_base},
                                   Canvas::Point{middle + half_base, tip.y}},
                        3, entry.color);
        }
    }
    canvas.text(entry.name, box.left + swatch_width + 11, box.top + 22, {text_size, theme.ink});
}

/// A title over its subtitle.
struct Heading {
    static constexpr double height = 68;

    [[nodiscard]] double width() const {
        return 2 + std::min(most_width, std::max(Canvas::text_width(caption.title, title),
                                                 Canvas::text_width(caption.subtitle, subtitle)));
    }

    void draw(Canvas& canvas, double left, double top) const {
        canvas.text(caption.title, left, top + 30, title, width());
        canvas.text(caption.subtitle, left, top + 61, subtitle, width());
    }

    const Caption& caption;
    double most_width = 560;
    TextStyle title{36, theme_of(false).ink, Typeface::bold};
    TextStyle subtitle{text_size, theme_of(false).ink};
};

}  // namespace

KeyLayout::KeyLayout(const MapKey& key, double room) : key_(key), room_(room) {
    for (const KeyScale& scale : key.scales)
        scales_.push_back(
            flow(std::min({band_width * to_double(scale.colors.size()), widest_scale, room}), scale_height));
    if (key.entries.empty()) return;

    std::vector<double> widths(key.entries.size());
    std::ranges::transform(key.entries, widths.begin(), entry_width);
    std::size_t rows = 1;
    while (rows < widths.size() && table_width(column_widths(widths, rows)) > room) ++rows;
    const std::vector<double> columns = column_widths(widths, rows);
    Box table = flow(std::max(table_width(columns), swatch_width), line_height * to_double(rows));
    // Beside a scale, it is level with the bar.
    if (table.left > 0) table.top += std::max(scale_height - 4 - table.height, 0.0) / 2;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        if (i > 0 && i % rows == 0) table.left += columns[i / rows - 1];
        entries_.push_back(
            {table.left, table.top + line_height * to_double(i % rows), widths[i], line_height});
    }
}

Box KeyLayout::flow(double width, double height) {
    const double left = last_.left + last_.width + 2 * gutter;
    const bool is_first = last_.width == 0;
    last_ = !is_first && left + width <= room_ ? Box{left, last_.top, width, height}
                                               : Box{0, is_first ? 0 : height_ + 10, width, height};
    width_ = std::max(width_, last_.left + width);
    height_ = std::max(height_, last_.top + height);
    return last_;
}

void KeyLayout::draw(Canvas& canvas, double left, double top, const Theme& theme) const {
    const auto moved = [&](Box box) { return Box{left + box.left, top + box.top, box.width, box.height}; };
    for (std::size_t i = 0; i < scales_.size(); ++i)
        draw_scale(canvas, key_.scales[i], moved(scales_[i]), theme);
    for (std::size_t i = 0; i < entries_.size(); ++i)
        draw_entry(canvas, key_.entries[i], moved(entries_[i]), theme);
}

Canvas key_panel(const MapKey& key, double pen_px) {
    const Heading heading{key.caption};
    const KeyLayout layout(key, key.scales.empty() ? 470 : 600);
    const double key_top = padding + Heading::height + 12;
    Canvas canvas = blank_panel(std::max(heading.width(), layout.width()) + 2 * padding,
                                key_top + layout.height() + padding - 6, theme_of(false), pen_px);
    heading.draw(canvas, padding, padding);
    layout.draw(canvas, padding, key_top, theme_of(false));
    return canvas;
}

Canvas key_banner(MapKey key, std::size_t width_px, double pen_px) {
    const double width = to_double(width_px) / pen_px;
    const Heading heading{key.caption, std::min(560.0, width / 4)};
    const double key_left = padding + heading.width() + 1.5 * gutter;
    const double room = width - key_left - 5 * padding;
    // On a small map, names would hide too much, and codes must do.
    if (KeyLayout(key, room).height() > 0.075 * width) {
        for (LegendEntry& entry : key.entries) entry.name = entry.code.empty() ? entry.name : "";
    }
    const KeyLayout layout(key, room);
    const double height = std::max(Heading::height, layout.height()) + padding + 6;
    Canvas canvas = blank_panel(key_left + layout.width() + padding + 6, height, theme_of(false), pen_px);
    heading.draw(canvas, padding, (height - Heading::height) / 2);
    layout.draw(canvas, key_left, (height - layout.height()) / 2, theme_of(false));
    return canvas;
}

}  // namespace terrella
