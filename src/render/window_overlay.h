#pragma once

#include "render/ink.h"
#include "render/panels.h"
#include "render/window_look.h"

namespace terrella {

struct GraticuleLine;

/// All that lies over a window's ground: the graticule, labels, the title and scale, and the locator.
/// Whatever would not fit, or would hide something else, is left out.
class WindowOverlay {
public:
    /// A map in false colour has a `key` in place of a `look`.
    WindowOverlay(const Terrain& terrain, const Window& window, const WindowLook* look,
                  const Canvas* key = nullptr);

    void lay_over(Band& band) const;

private:
    /// Whether there was room for it, with its middle at `spot`.
    bool place(const Canvas& canvas, Spot spot);
    void place_in_corner(const Canvas& canvas, bool is_right, bool is_bottom);
    [[nodiscard]] Canvas label(const std::string& text, const TextStyle& style, double angle_rad) const;
    void label_graticule(const std::vector<GraticuleLine>& lines);

    double side_px_;
    float pen_px_;
    bool is_true_color_;
    Ink graticule_;
    std::vector<Panel> panels_;
};

}  // namespace terrella
