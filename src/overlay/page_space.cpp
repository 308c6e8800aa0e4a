#include "overlay/page_space.h"

namespace terrella {

Box box_round(Spot middle, double width_px, double height_px) {
    return {std::round(middle.x - width_px / 2), std::round(middle.y - height_px / 2), width_px, height_px};
}

Box grown(Box box, double by_px) {
    return {box.left - by_px, box.top - by_px, box.width + 2 * by_px, box.height + 2 * by_px};
}

double shared_area(Box a, Box b) {
    const double width = std::min(a.left + a.width, b.left + b.width) - std::max(a.left, b.left);
    const double height = std::min(a.top + a.height, b.top + b.height) - std::max(a.top, b.top);
    return std::max(width, 0.0) * std::max(height, 0.0);
}

bool is_on_map(const MapPlane& plane, Box box) {
    // Every outline is convex.
    const double right = box.left + box.width;
    const double bottom = box.top + box.height;
    return std::ranges::all_of(
        std::array<Spot, 4>{{{box.left, box.top}, {right, box.top}, {box.left, bottom}, {right, bottom}}},
        [&](Spot corner) { return plane.inset_px(corner) >= 0; });
}

BoxIndex::BoxIndex(const MapPlane& plane, double pitch_px)
    : pitch_px_(pitch_px),
      columns_(to_size(to_double(plane.width()) / pitch_px) + 1),
      rows_(to_size(to_double(plane.height()) / pitch_px) + 1),
      boxes_of_square_(columns_ * rows_) {}

std::size_t BoxIndex::add(Box box) {
    for (const std::size_t square : squares_of(box)) boxes_of_square_[square].push_back(boxes_.size());
    boxes_.emplace_back(box);
    return boxes_.size() - 1;
}

std::vector<std::size_t> BoxIndex::within(Box box) const {
    std::vector<std::size_t> found;
    for (const std::size_t square : squares_of(box)) {
        for (const std::size_t number : boxes_of_square_[square]) {
            if (boxes_[number] && shared_area(*boxes_[number], box) > 0) found.push_back(number);
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<std::size_t> BoxIndex::squares_of(Box box) const {
    const auto step_of = [&](double px, std::size_t count) {
        return to_size(std::clamp(px / pitch_px_, 0.0, to_double(count - 1)));
    };
    std::vector<std::size_t> squares;
    for (std::size_t row = step_of(box.top, rows_); row <= step_of(box.top + box.height, rows_); ++row) {
        for (std::size_t column = step_of(box.left, columns_);
             column <= step_of(box.left + box.width, columns_); ++column)
            squares.push_back(row * columns_ + column);
    }
    return squares;
}

}  // namespace terrella
