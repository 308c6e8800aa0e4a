#include "overlay/name.h"

#include <fmt/format.h>

#include "base/text.h"

namespace terrella {
namespace {

constexpr double halo = 2;

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    const std::string start = fmt::format("{:.48}", trim(text));
    return start == trim(text) ? start : start + "…";
}

/// At the space nearest its middle.
std::vector<std::string> broken(const std::string& text) {
    const std::size_t before = text.rfind(' ', text.size() / 2);
    const std::size_t after = text.find(' ', text.size() / 2);
    if (before == std::string::npos && after == std::string::npos) return {text};
    const bool is_after =
        before == std::string::npos || (after != std::string::npos && before + after < text.size());
    const std::size_t space = is_after ? after : before;
    return {text.substr(0, space), text.substr(space + 1)};
}

}  // namespace

Name::Name(const std::string& text, const TextStyle& style, const Page& page, bool is_broken)
    : style_(style), pen_px_(page.pen_px) {
    const std::string whole = printable(text);
    if (whole.empty()) return;
    const double leading = 0.45 * style.size;
    double height = -leading;
    for (const std::string& words : is_broken ? broken(whole) : std::vector{whole}) {
        const Box ink = Canvas::label_ink(words, style);
        // Short letters get the room of tall ones, so that names keep their distance from symbols alike.
        const double top = std::min(ink.top, -0.4 * style.size);
        lines_.push_back({words, {-ink.left - ink.width / 2, height + leading - top}});
        height += leading + std::max(ink.top + ink.height, 0.42 * style.size) - top;
        size_.x = std::max(size_.x, ink.width + 2 * halo + 1);
    }
    for (Line& line : lines_) line.middle.y -= height / 2;
    size_.y = height + 2 * halo + 1;
    drop_ = lines_.size() == 1 ? lines_[0].middle.y : 0;
}

Box Name::box_at(Spot middle, double angle_rad) const {
    const double cosine = std::abs(std::cos(angle_rad));
    const double sine = std::abs(std::sin(angle_rad));
    return box_round(middle, std::ceil(pen_px_ * (size_.x * cosine + size_.y * sine)),
                     std::ceil(pen_px_ * (size_.x * sine + size_.y * cosine)));
}

std::vector<Box> Name::boxes_at(Spot middle, double angle_rad) const {
    const int count = to_int(std::ceil(2 * size_.x / size_.y));
    Name piece = *this;
    piece.size_.x /= count;
    std::vector<Box> boxes;
    for (int i = 0; i < count; ++i) {
        const double along_px = (i - (count - 1) / 2.0) * piece.size_.x * pen_px_;
        const Spot spot{middle.x + along_px * std::cos(angle_rad), middle.y + along_px * std::sin(angle_rad)};
        // The piece and the whole are each rounded to pixels.
        boxes.push_back(grown(piece.box_at(spot, angle_rad), 1));
    }
    return boxes;
}

void Name::print(Page& page, Spot middle, double angle_rad) const {
    const Box box = box_at(middle, angle_rad);
    // A canvas rounds its size up.
    const Canvas::Point size{(box.width - 0.01) / pen_px_, (box.height - 0.01) / pen_px_};
    Canvas canvas(size.x, size.y, pen_px_);
    const double cosine = std::cos(angle_rad);
    const double sine = std::sin(angle_rad);
    for (const auto& [text, shift] : lines_) {
        canvas.label(
            text,
            {size.x / 2 + shift.x * cosine - shift.y * sine, size.y / 2 + shift.x * sine + shift.y * cosine},
            angle_rad, style_, page.inks.halo, halo);
    }
    page.print(canvas, box);
}

}  // namespace terrella
