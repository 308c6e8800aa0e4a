#pragma once

#include "portrait/studio.h"
#include "view/scenery.h"

namespace terrella {

/// One map alone, unlit: "albedo", "emission", or the weight of the material with that name.
std::unique_ptr<const Scenery> plain_scenery(std::shared_ptr<const Studio> studio, const Camera& camera,
                                             std::string_view map);

}  // namespace terrella
