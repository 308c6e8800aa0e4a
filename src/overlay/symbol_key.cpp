#include "overlay/symbol_key.h"

#include <variant>

namespace terrella {
namespace {

constexpr double padding = 22;
constexpr double line_height = 31;
constexpr double sample_width = 44;
constexpr double gap = 12;
constexpr double text_size = 20;

void draw_way(Canvas& canvas, Way way, Canvas::Point left, const Inks& inks) {
    if (way == Way::border) canvas.fill({left.x, left.y, sample_width, 7}, 0, inks.marker, 0.3);
    for (const Stroke& stroke : strokes_of(way, inks)) {
        const double dash = stroke.dash > 0 ? stroke.dash : sample_width;
        const int dashes = to_int((sample_width + stroke.gap) / (dash + stroke.gap));
        const double start = left.x + (sample_width + stroke.gap - dashes * (dash + stroke.gap)) / 2;
        for (int i = 0; i < dashes; ++i) {
            const double x = start + i * (dash + stroke.gap);
            canvas.line(std::array<Canvas::Point, 2>{{{x, left.y}, {x + dash, left.y}}}, stroke.width,
                        stroke.color, stroke.opacity);
        }
    }
}

struct KeyEntry {
    [[nodiscard]] double sample_room() const {
        return std::holds_alternative<Way>(sample) ? sample_width : 26;
    }

    /// With its sample in the middle of `room`, and then its meaning.
    void draw(Canvas& canvas, Canvas::Point left, double room, const Page& page) const {
        if (const auto* symbol = std::get_if<Symbol>(&sample)) {
            draw_symbol(canvas, *symbol, {left.x + room / 2, left.y}, page.inks);
        } else {
            draw_way(canvas, std::get<Way>(sample), left, page.inks);
        }
        canvas.text(meaning, left.x + room + gap, left.y + 7, {text_size, page.lettering.theme().ink});
    }

    std::variant<Symbol, Way> sample;
    std::string meaning;
    double meaning_width = Canvas::text_width(meaning, {text_size, {}});
};

std::vector<KeyEntry> entries_of(const KeyContents& contents, const SizeClasses& classes) {
    std::vector<KeyEntry> entries;
    for (std::size_t i = 0; i < symbol_count; ++i) {
        if (contents.symbols[i])
            entries.push_back({static_cast<Symbol>(i), classes.meaning_of(static_cast<Symbol>(i))});
    }
    for (std::size_t i = 0; i < way_names.size(); ++i) {
        if (contents.ways[i]) entries.push_back({static_cast<Way>(i), std::string(way_names[i])});
    }
    return entries;
}

/// In centred lines.
void print_below(std::span<const KeyEntry> entries, Page& page) {
    constexpr double spacing = 34;
    const double pen_px = page.lettering.pen_px();
    const double width = (to_double(page.plane.width()) - 0.01) / pen_px;
    const auto width_of = [](const KeyEntry& entry) {
        return entry.sample_room() + gap + entry.meaning_width + spacing;
    };
    double total = 0;
    for (const KeyEntry& entry : entries) total += width_of(entry);
    const double even_width = total / std::ceil(total / (0.8 * width));

    std::vector<std::vector<const KeyEntry*>> lines;
    std::vector<double> widths;
    for (const KeyEntry& entry : entries) {
        if (lines.empty() || widths.back() + width_of(entry) / 2 > even_width ||
            widths.back() + width_of(entry) > width) {
            lines.emplace_back();
            widths.push_back(0);
        }
        lines.back().push_back(&entry);
        widths.back() += width_of(entry);
    }
    Canvas canvas(width, (line_height + 4) * to_double(lines.size()) + 22, pen_px);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        Canvas::Point left{(width - widths[line] + spacing) / 2, (line_height + 4) * to_double(line) + 20};
        for (const KeyEntry* entry : lines[line]) {
            entry->draw(canvas, left, entry->sample_room(), page);
            left.x += width_of(*entry);
        }
    }
    page.print(canvas, {0, to_double(page.plane.height()), 0, 0});
}

Canvas panel_of(std::span<const KeyEntry> entries, const Page& page) {
    const double room = entries.back().sample_room();
    const double widest = std::ranges::max(entries, {}, &KeyEntry::meaning_width).meaning_width;
    Canvas canvas = blank_panel(2 * padding + room + gap + widest,
                                2 * padding + line_height * to_double(entries.size()) - 4,
                                page.lettering.theme(), page.plane.pen_px());
    for (std::size_t i = 0; i < entries.size(); ++i)
        entries[i].draw(canvas, {padding, padding + line_height * (to_double(i) + 0.5) - 2}, room, page);
    return canvas;
}

void print_over(const Canvas& key, const BoxIndex& waiting, Page& page) {
    const MapPlane& plane = page.plane;
    const double margin_px = std::floor((plane.window() != nullptr ? 40 : 36) * plane.pen_px());
    const Box size = box_of({key});
    const Spot room{to_double(plane.width()) - 2 * margin_px - size.width,
                    to_double(plane.height()) - 2 * margin_px - size.height};
    if (room.x < size.width || room.y < size.height) return;

    constexpr int stops = 120;
    std::optional<Box> best;
    double least = HUGE_VAL;
    for (int stop = 0; stop <= stops; ++stop) {
        const double share = to_double(stop) / stops;
        for (const Spot at : {Spot{share, 1}, Spot{0, 1 - share}, Spot{1, 1 - share}, Spot{share, 0}}) {
            const Box box{std::round(margin_px + at.x * room.x), std::round(margin_px + at.y * room.y),
                          size.width, size.height};
            if (!page.taken.within(grown(box, margin_px / 3)).empty() || !is_on_map(plane, box)) continue;
            // It belongs beside the map's own legend, or else in a corner.
            const bool has_neighbour = at.y == 1 && !page.taken.within(grown(box, margin_px * 1.2)).empty();
            const double cost = page.land_share(box) +
                                3 * to_double(waiting.within(grown(box, margin_px)).size()) +
                                std::min(0.02 * to_double(page.lines.within(box).size()), 2.0) +
                                (has_neighbour ? 0 : 0.1 + std::min(share, 1 - share)) + 0.15 * (1 - at.y);
            if (cost >= least) continue;
            least = cost;
            best = box;
        }
    }
    if (!best) return;
    page.print(key, *best);
    page.taken.add(*best);
}

}  // namespace

void print_key(const KeyContents& contents, const SizeClasses& classes, const BoxIndex& waiting, Page& page) {
    const std::vector<KeyEntry> entries = entries_of(contents, classes);
    if (entries.size() < 2 || page.plane.width() < 2 * Lettering::least_width_px) return;
    if (page.is_on_paper) return print_below(entries, page);
    print_over(panel_of(entries, page), waiting, page);
}

}  // namespace terrella
