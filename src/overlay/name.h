#pragma once

#include "overlay/page.h"

namespace terrella {

/// A name as it will be printed: cut short if it is very long, and measured by its ink, so that a tall script
/// takes the room that it needs.
class Name {
public:
    /// With `is_broken`, it has two lines if it has two words.
    Name(const std::string& text, const TextStyle& style, const Page& page, bool is_broken = false);

    [[nodiscard]] std::size_t line_count() const { return lines_.size(); }
    /// With its halo, turned clockwise about its middle.
    [[nodiscard]] Box box_at(Spot middle, double angle_rad = 0) const;
    /// Small boxes that hold it between them, and so waste less room if it is aslant.
    [[nodiscard]] std::vector<Box> boxes_at(Spot middle, double angle_rad) const;
    /// How far below its box's middle lies the middle of a line of digits.
    [[nodiscard]] double drop_px() const { return drop_ * pen_px_; }

    void print(Page& page, Spot middle, double angle_rad = 0) const;

private:
    struct Line {
        std::string text;
        Canvas::Point middle;
    };

    std::vector<Line> lines_;
    TextStyle style_;
    double pen_px_;
    /// Like a line's middle, these are in pens.
    Canvas::Point size_;
    double drop_ = 0;
};

}  // namespace terrella
