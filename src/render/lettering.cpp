#include "render/lettering.h"

#include "base/numbers.h"

namespace terrella {

Lettering::Lettering(std::size_t width, std::size_t height, float pen_px, bool is_true_color)
    : size_px_{to_double(width), to_double(height)},
      pen_px_(pen_px),
      is_true_color_(is_true_color),
      graticule_(width, height) {}

void Lettering::draw_graticule(std::span<const GraticuleLine> lines, float strength) {
    graticule_opacity_ = strength * (is_true_color_ ? 0.24F : 0.36F);
    for (const GraticuleLine& line : lines) {
        for (std::size_t i = 1; i < line.spots.size(); ++i)
            graticule_.add(line.spots[i - 1], line.spots[i], 1.1F * std::sqrt(pen_px_));
    }
}

bool Lettering::place_among(std::vector<Panel>& kin, const Canvas& canvas, Spot spot) {
    const double left = std::round(spot.x - to_double(canvas.width_px()) / 2);
    const double top = std::round(spot.y - to_double(canvas.height_px()) / 2);
    if (left < 0 || top < 0 || left + to_double(canvas.width_px()) > size_px_.x ||
        top + to_double(canvas.height_px()) > size_px_.y)
        return false;
    const Panel panel{canvas, to_size(left), to_size(top)};
    const auto collides = [&](const Panel& other) { return overlap(panel, other, 0); };
    if (std::ranges::any_of(panels_, collides) || std::ranges::any_of(labels_, collides)) return false;
    kin.push_back(panel);
    return true;
}

void Lettering::add(std::span<const MapLabel> labels) {
    for (const MapLabel& words : labels)
        place(label(words.text, {words.size, theme().ink}, words.angle_rad), words.spot);
}

std::vector<Panel> Lettering::pieces() const {
    std::vector<Panel> all = panels_;
    all.insert(all.end(), labels_.begin(), labels_.end());
    return all;
}

Canvas Lettering::label(const std::string& text, const TextStyle& style, double angle_rad) const {
    constexpr double halo = 2.2;
    const double length = Canvas::text_width(text, style) + 2 * halo + 4;
    const double height = style.size + 2 * halo;
    const double cosine = std::abs(std::cos(angle_rad));
    const double sine = std::abs(std::sin(angle_rad));
    const Canvas::Point size{length * cosine + height * sine, length * sine + height * cosine};
    Canvas canvas(size.x, size.y, pen_px_);
    canvas.label(text, {size.x / 2, size.y / 2}, angle_rad, style, theme().paper, halo);
    return canvas;
}

void Lettering::lay_over(Band& band) const {
    graticule_.lay_over(band, Color::hex(is_true_color_ ? 0xdde6f0 : 0x2c4660), graticule_opacity_);
    if (underlay_) underlay_(band);
    for (const Panel& label : labels_) label.canvas.lay_over(band, label.left, label.top);
    for (const Panel& panel : panels_) panel.canvas.lay_over(band, panel.left, panel.top);
}

}  // namespace terrella
