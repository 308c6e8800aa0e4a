#pragma once

#include "render/graticule.h"
#include "render/ink.h"
#include "render/panels.h"

namespace terrella {

/// Words to be set on a map, if there is room.
struct MapLabel {
    std::string text;
    Spot spot;
    /// Clockwise.
    double angle_rad = 0;
    double size = 18;
};

/// All that lies over a map's ground: the graticule, panels and labels. Whatever would not fit, or would
/// hide something that came before it, is left out.
class Lettering {
public:
    /// Smaller maps are left bare, since their type could not be read.
    static constexpr std::size_t least_width_px = 256;

    Lettering(std::size_t width, std::size_t height, float pen_px, bool is_true_color);

    /// `strength` is 1 for a window's.
    void draw_graticule(std::span<const GraticuleLine> lines, float strength = 1);

    /// Whether there was room for the label, with its middle at `spot`.
    bool place(const Canvas& label, Spot spot) { return place_among(labels_, label, spot); }
    /// The same for a title or a key, which will never make way.
    bool place_panel(const Canvas& panel, Spot spot) { return place_among(panels_, panel, spot); }
    /// Whatever it hides.
    void add(const Panel& panel) { panels_.push_back(panel); }
    void add(std::span<const MapLabel> labels);

    void remove_labels(const std::function<bool(const Panel&)>& is_in_the_way) {
        std::erase_if(labels_, is_in_the_way);
    }
    /// Has `draw` draw over the graticule, and under all words.
    void lay_under(std::function<void(Band&)> draw) { underlay_ = std::move(draw); }

    /// Panels and labels.
    [[nodiscard]] std::vector<Panel> pieces() const;

    /// Text with a halo of paper.
    [[nodiscard]] Canvas label(const std::string& text, const TextStyle& style, double angle_rad = 0) const;

    [[nodiscard]] const Theme& theme() const { return theme_of(is_true_color_); }
    [[nodiscard]] bool is_true_color() const { return is_true_color_; }
    [[nodiscard]] float pen_px() const { return pen_px_; }

    void lay_over(Band& band) const;

private:
    bool place_among(std::vector<Panel>& kin, const Canvas& canvas, Spot spot);

    Spot size_px_;
    float pen_px_;
    bool is_true_color_;
    Ink graticule_;
    float graticule_opacity_ = 0;
    std::function<void(Band&)> underlay_;
    std::vector<Panel> panels_;
    std::vector<Panel> labels_;
};

}  // namespace terrella
