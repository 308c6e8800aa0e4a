#pragma once

#include "render/ink.h"
#include "sphere/window.h"
#include "terrain/terrain.h"

namespace terrella {

/// A window's rivers, each at its true width or as a fine line that tapers to its source, whichever is wider.
struct WindowRivers {
    WindowRivers(const Terrain& terrain, const Window& window, float pen_px);

    /// Out to the banks.
    Ink ink;
    /// The open water between the banks of those that are wide enough to have any.
    Ink water;
};

}  // namespace terrella
