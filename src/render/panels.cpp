#include "render/panels.h"

#include "base/numbers.h"
#include "render/captions.h"
#include "render/survey.h"

namespace terrella {
namespace {

// Lengths are pixels of a map 4096 wide.
constexpr double padding = 28;
constexpr double line_height = 31;
constexpr double text_size = 21;
constexpr double widest_title = 900;

constexpr Theme light{Color::hex(0xfbf9f3), Color::hex(0x232d38), Color::hex(0x66707a)};
constexpr Theme dark{Color::hex(0x0b121c), Color::hex(0xedf0f4), Color::hex(0x9ca8b6)};

Canvas title_panel(const Caption& caption, const Theme& theme, double pen_px) {
    const TextStyle heading{60, theme.ink, Typeface::bold};
    const TextStyle label{text_size, theme.faint_ink};
    const TextStyle value{text_size, theme.ink};
    double label_width = 0;
    double value_width = 0;
    for (const Caption::Fact& fact : caption.facts) {
        label_width = std::max(label_width, Canvas::text_width(fact.label, label) + 22);
        value_width = std::max(value_width, Canvas::text_width(fact.value, value));
    }
    const double width = 2 + std::min(widest_title, std::max({Canvas::text_width(caption.title, heading),
                                                              Canvas::text_width(caption.subtitle, value),
                                                              label_width + value_width}));
    constexpr double rule = padding + 102;
    Canvas canvas =
        blank_panel(width + 2 * padding, rule + line_height * to_double(caption.facts.size()) + padding + 4,
                    theme, pen_px);
    canvas.text(caption.title, padding, padding + 48, heading, width);
    canvas.text(caption.subtitle, padding, padding + 85, value, width);
    canvas.fill({padding, rule, width, 1.5}, 0, theme.faint_ink, 0.6);
    double baseline = rule + 4;
    for (const Caption::Fact& fact : caption.facts) {
        baseline += line_height;
        canvas.text(fact.label, padding, baseline, label);
        canvas.text(fact.value, padding + label_width, baseline, value, width - label_width);
    }
    return canvas;
}

Canvas legend_panel(const std::vector<LegendEntry>& entries, const Theme& theme, double pen_px) {
    constexpr double swatch = 32;
    const TextStyle name{text_size - 1, theme.ink};
    const std::size_t rows =
        std::max(divide_up(entries.size(), divide_up(entries.size(), 9)), std::size_t{1});
    std::vector<double> lefts(divide_up(entries.size(), rows) + 1, padding);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const double right =
            lefts[i / rows] + swatch + 12 + Canvas::text_width(entries[i].name, name) + padding;
        lefts[i / rows + 1] = std::max(lefts[i / rows + 1], right);
    }
    Canvas canvas =
        blank_panel(lefts.back(), line_height * to_double(rows) + 2 * padding - 11, theme, pen_px);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Box box{lefts[i / rows], padding + line_height * to_double(i % rows), swatch, 20};
        canvas.fill(box, 3, entries[i].color);
        canvas.outline(box, 3, 1, theme.faint_ink, 0.7);
        canvas.text(entries[i].name, box.left + swatch + 12, box.top + 17, name);
    }
    return canvas;
}

/// The interest of the ground under `box`, whose lengths are shares of the map's sides.
double hidden_by(Box box, const Survey& survey) {
    const auto cell = [](double share, std::size_t count) {
        return std::min(to_size(share * to_double(count)), count);
    };
    const std::size_t width = survey.projection.width();
    const std::size_t height = survey.projection.height();
    double sum = 0;
    for (std::size_t row = cell(box.top, height); row < cell(box.top + box.height, height); row += 2) {
        for (std::size_t column = cell(box.left, width); column < cell(box.left + box.width, width);
             column += 2) {
            sum += survey.interest[row * width + column];
        }
    }
    return 4 * sum / to_double(width * height);
}

/// Tries places along the map's edges, with a liking for the bottom corners.
void place(const Canvas& canvas, const Survey& survey, std::size_t width, std::size_t height,
           std::size_t margin, std::vector<Panel>& panels) {
    if (2 * canvas.width_px() + 2 * margin > width || 2 * canvas.height_px() + 2 * margin > height) return;
    constexpr std::size_t stops = 12;
    std::optional<Panel> best;
    double least = HUGE_VAL;
    for (std::size_t stop = 0; stop < square(stops + 1); ++stop) {
        const std::size_t across = stop % (stops + 1);
        const std::size_t up = stop / (stops + 1);
        if (across % stops != 0 && up % stops != 0) continue;
        const Panel panel{canvas, margin + (width - canvas.width_px() - 2 * margin) * across / stops,
                          margin + (height - canvas.height_px() - 2 * margin) * (stops - up) / stops};
        const auto collides = [&](const Panel& other) { return overlap(panel, other, margin / 2); };
        const Box box{to_double(panel.left) / to_double(width), to_double(panel.top) / to_double(height),
                      to_double(canvas.width_px()) / to_double(width),
                      to_double(canvas.height_px()) / to_double(height)};
        const double cost = hidden_by(box, survey) / (box.width * box.height) +
                            (across % stops != 0 ? 0.1 : 0) +
                            (up == 0       ? 0
                             : up == stops ? 0.04
                                           : 0.12);
        if (cost >= least || std::any_of(panels.begin(), panels.end(), collides)) continue;
        least = cost;
        best = panel;
    }
    if (best) panels.push_back(*best);
}

}  // namespace

const Theme& theme_of(bool is_true_color) {
    return is_true_color ? dark : light;
}

Canvas blank_panel(double width, double height, const Theme& theme, double pen_px) {
    Canvas canvas(width, height, pen_px);
    canvas.fill({1, 1, width - 2, height - 2}, 6, theme.paper, 0.88);
    canvas.outline({1, 1, width - 2, height - 2}, 6, 1.5, theme.faint_ink, 0.6);
    return canvas;
}

void centred_text(Canvas& canvas, const std::string& text, double middle, double baseline,
                  const TextStyle& style) {
    canvas.text(text, middle - Canvas::text_width(text, style) / 2, baseline, style);
}

bool overlap(const Panel& a, const Panel& b, std::size_t gap) {
    return a.left < b.left + b.canvas.width_px() + gap && b.left < a.left + a.canvas.width_px() + gap &&
           a.top < b.top + b.canvas.height_px() + gap && b.top < a.top + a.canvas.height_px() + gap;
}

std::vector<Panel> map_panels(const Terrain& terrain, const Palette& palette, std::size_t width,
                              std::size_t height, double pen_px, double middle_lon_deg) {
    const Theme& theme = theme_of(palette.is_true_color);
    const std::size_t detail_px = std::clamp<std::size_t>(width, 64, 2560);
    Survey survey(terrain, std::min<std::size_t>(detail_px / 2 * 2, 640), detail_px);
    survey.centre_on(middle_lon_deg);
    const std::size_t margin = to_size(36 * pen_px);
    std::vector<Panel> panels;
    place(title_panel(caption_of(terrain.planet()), theme, pen_px), survey, width, height, margin, panels);
    const std::vector<LegendEntry> legend = legend_of(terrain.planet(), palette, survey.biomes);
    if (!legend.empty()) place(legend_panel(legend, theme, pen_px), survey, width, height, margin, panels);
    return panels;
}

}  // namespace terrella
