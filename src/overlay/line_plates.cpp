#include "overlay/line_plates.h"

#include <utility>

namespace terrella {
namespace {

constexpr double ribbon_width = 15;

void add_dashes(const Polyline& line, double dash_px, double gap_px, float width_px, Ink& ink) {
    const std::vector<double> distances = distances_along(line);
    for (std::size_t dash = 0; to_double(dash) * (dash_px + gap_px) < distances.back(); ++dash) {
        const auto spot = [&](double share) {
            return spot_at(line, distances, to_double(dash) * (dash_px + gap_px) + share * dash_px);
        };
        ink.add(spot(0), spot(0.5), width_px);
        ink.add(spot(0.5), spot(1), width_px);
    }
}

/// The nearest step of a border, for each pixel of a band that is near one.
class Nearness {
public:
    Nearness(const Band& band, double reach_px)
        : band_(band), reach_px_(reach_px), nearest_(band.pixels.size()) {}

    void add(Spot from, Spot to) {
        const auto pixels_met = [&](double a, double b, std::size_t low, std::size_t high) {
            const auto within = [&](double px) {
                return to_size(std::clamp(px, to_double(low), to_double(high)));
            };
            return std::pair(within(std::min(a, b) - reach_px_), within(std::max(a, b) + reach_px_ + 1));
        };
        const auto [top, bottom] = pixels_met(from.y, to.y, band_.top, band_.top + band_.rows);
        if (top == bottom || from == to) return;
        const auto [left, right] = pixels_met(from.x, to.x, 0, band_.width);
        const double length_px = distance_px(from, to);
        const Spot heading{(to.x - from.x) / length_px, (to.y - from.y) / length_px};
        for (std::size_t y = top; y < bottom; ++y) {
            for (std::size_t x = left; x < right; ++x) {
                const Spot offset{to_double(x) + 0.5 - from.x, to_double(y) + 0.5 - from.y};
                const double along = offset.x * heading.x + offset.y * heading.y;
                const double leftward = offset.x * heading.y - offset.y * heading.x;
                const double distance =
                    distance_px({along, leftward}, {std::clamp(along, 0.0, length_px), 0});
                // Two steps are equally near to all that faces their corner. The one it is squarer to is
                // right.
                if (distance < reach_px_)
                    offer((y - band_.top) * band_.width + x,
                          {distance - 1e-4 * std::abs(leftward), leftward > 0});
            }
        }
    }

    /// Calls `visit(index, distance_px)` for each pixel on the left, and forgets them all.
    void drain(const auto& visit) {
        for (const std::size_t index : met_) {
            const Nearest found = std::exchange(nearest_[index], {});
            if (found.is_left) visit(index, found.distance_px);
        }
        met_.clear();
    }

private:
    struct Nearest {
        double distance_px = HUGE_VAL;
        bool is_left = false;
    };

    void offer(std::size_t index, Nearest step) {
        if (nearest_[index].distance_px == HUGE_VAL) met_.push_back(index);
        if (step.distance_px < nearest_[index].distance_px) nearest_[index] = step;
    }

    const Band& band_;
    double reach_px_;
    std::vector<Nearest> nearest_;
    std::vector<std::size_t> met_;
};

}  // namespace

LinePlates::LinePlates(std::shared_ptr<const MapPlane> plane, const Inks& inks, double pen_px)
    : plane_(std::move(plane)), inks_(inks), pen_px_(pen_px) {}

void LinePlates::add_way(Way way, std::span<const Polyline> lines, std::optional<Color> color) {
    const std::vector<Stroke> strokes = strokes_of(way, inks_, color);
    for (std::size_t level = 0; level < strokes.size() && !lines.empty(); ++level) {
        const Stroke& stroke = strokes[level];
        const std::tuple order(way != Way::border, level, way, pixel_of(stroke.color));
        if (!plates_.contains(order))
            plates_.emplace(order, Plate{stroke, Ink(plane_->width(), plane_->height())});
        Ink& ink = plates_.at(order).ink;
        const float width_px = to_float(stroke.width * pen_px_);
        for (const Polyline& line : lines) {
            if (stroke.dash > 0) add_dashes(line, stroke.dash * pen_px_, stroke.gap * pen_px_, width_px, ink);
            for (std::size_t i = 1; i < line.size() && stroke.dash == 0; ++i)
                ink.add(line[i - 1], line[i], width_px);
        }
    }
}

void LinePlates::add_ribbon(std::vector<Polyline> lines, Color color) {
    if (!lines.empty()) ribbons_.push_back({std::move(lines), color});
}

void LinePlates::lay_ribbons(Band& band) const {
    const double reach_px = ribbon_width * pen_px_;
    Nearness nearness(band, reach_px);
    for (const Ribbon& ribbon : ribbons_) {
        for (const Polyline& line : ribbon.lines) {
            for (std::size_t i = 1; i < line.size(); ++i) nearness.add(line[i - 1], line[i]);
        }
        nearness.drain([&](std::size_t index, double distance_px) {
            const std::size_t row = band.top + index / band.width;
            const double inset_px =
                plane_->inset_px({to_double(index % band.width) + 0.5, to_double(row) + 0.5});
            const float strength = 0.62F * smoothstep(1, 0.15F, to_float(distance_px / reach_px)) *
                                   saturate(to_float(inset_px + 0.5));
            if (strength > 0)
                band.pixels[index] = pixel_of(mix(color_of(band.pixels[index]), ribbon.color, strength));
        });
    }
}

void LinePlates::lay_over(Band& band) const {
    if (!ribbons_.empty()) lay_ribbons(band);
    for (const auto& [order, plate] : plates_)
        plate.ink.lay_over(band, plate.stroke.color, plate.stroke.opacity);
}

}  // namespace terrella
