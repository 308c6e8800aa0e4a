#pragma once

#include "image/canvas.h"
#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// A small globe, turned to the window, with the window marked on it.
Canvas locator_globe(const Terrain& terrain, const Window& window, bool is_true_color, double pen_px);

}  // namespace terrella
