#pragma once

#include "image/canvas.h"
#include "render/palette.h"

namespace terrella {

struct Panel {
    Canvas canvas;
    std::size_t left = 0;
    std::size_t top = 0;
};

/// A map's title and legend, each placed where it hides least. One that would not fit is left out.
std::vector<Panel> map_panels(const Terrain& terrain, const Palette& palette, std::size_t width,
                              std::size_t height, double pen_px);

}  // namespace terrella
