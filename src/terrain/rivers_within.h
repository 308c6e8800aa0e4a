#pragma once

#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// The rivers that the window's spacing can show, cut where they cross its edge, or a line `margin_px`
/// outside that. Each piece is a river of its own, and one that flows out has the mouth `beyond`.
std::vector<River> rivers_within(const Terrain& terrain, const Window& window, double margin_px = 0);

}  // namespace terrella
