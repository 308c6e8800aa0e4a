#pragma once

#include "image/canvas.h"
#include "render/window_look.h"

namespace terrella {

/// A window map's title, place, scale bar and, where the `look` has them, its tints and contour interval.
/// A map in false colour has no look.
Canvas cartouche_of(const Planet& planet, const Window& window, const WindowLook* look, double pen_px);

/// As "250 m" or "2,000 km".
std::string distance_text(double distance_m);

}  // namespace terrella
