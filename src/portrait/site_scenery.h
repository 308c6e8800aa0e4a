#pragma once

#include "portrait/studio.h"
#include "view/scenery.h"

namespace terrella {

/// `size` is the picture's width in pixels. At night the camera's sun stands for the parent planet.
std::unique_ptr<const Scenery> site_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                            std::size_t size, bool is_night);

}  // namespace terrella
