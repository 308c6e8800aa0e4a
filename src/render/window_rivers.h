#pragma once

#include "render/ink.h"
#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// The narrow ones, as lines that taper to their sources.
Ink window_rivers(const Terrain& terrain, const Window& window, float pen_px);

}  // namespace terrella
