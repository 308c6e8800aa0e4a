#pragma once

#include <optional>

#include "render/map.h"
#include "render/overprint.h"
#include "sphere/window.h"

namespace terrella {

/// Asks for contour lines.
struct ContourLines {
    /// Without one, it is chosen to suit the relief.
    std::optional<float> interval_m;
};

/// A pixel for each of the window's samples. The two styles of map fit their tints and light to the window,
/// and have a graticule, title, scale and locator. The other styles are bare, and agree exactly wherever
/// windows overlap. `terrain` must outlive the picture.
Picture window_picture(const Terrain& terrain, const Window& window, MapStyle style,
                       std::optional<ContourLines> contours = {}, const Overprint& overprint = {});

}  // namespace terrella
